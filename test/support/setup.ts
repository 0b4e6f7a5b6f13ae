import fc from 'fast-check';

// Properties are seeded so that a run repeats; SEED=n explores others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
