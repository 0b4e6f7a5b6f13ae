// Prints the slowest tick of a new process, setGoal calls included: node first-ticks.mjs REFEREE_FOLDER, in a built checkout.
const [{ makeScene }, { create }] = await Promise.all(
  ['scenes.mjs', 'adapters/bitnav.mjs'].map((file) => import(`${process.argv[2]}/${file}`)),
);
const town = makeScene('town', { agents: 10_000 });
const engine = create(town);
const ticks = Array.from({ length: 60 }, () => {
  const start = performance.now();
  engine.step(town.dt);
  return performance.now() - start;
});
console.log(Math.max(...ticks));
