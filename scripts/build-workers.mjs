// Bundles each worker's entry and inlines it in a source file, so that it starts under any bundler, or none.
import { readdirSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';

const FOLDER = 'src/worker';

async function bundle(input) {
  const { output } = await build({ input, write: false, output: { format: 'iife', strict: true, minify: true } });
  return output[0].code;
}

export async function buildWorkers() {
  const lines = ['// Written by scripts/build-workers.mjs.'];
  for (const file of readdirSync(FOLDER)) {
    const [, name] = /^entry\.(\w+)\.ts$/.exec(file) ?? [];
    if (name === undefined) continue;
    const source = await bundle(`${FOLDER}/${file}`);
    lines.push(`export const ${name.toUpperCase()}_SOURCE: string = ${JSON.stringify(source)};`);
  }
  writeFileSync(`${FOLDER}/sources.generated.ts`, `${lines.join('\n')}\n`);
}
