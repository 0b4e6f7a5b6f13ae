// Imports point one way. This is the one place that says which way.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** From the bottom up. A folder of src/ may import from itself and from the layers below it. */
const LAYERS = [
  ['geometry/primitives'],
  ['geometry/bvh', 'geometry/cdt', 'geometry/grid'],
  ['geometry/navmesh'],
  ['geometry/paths', 'geometry/formats'],
  ['geometry'],
  ['kernel'],
  ['components'],
  ['systems'],
  ['crowd', 'worker'],
  ['.'],
  ['cli'],
];

/** Where a package may be used, if not everywhere. The demos are users: they import bitnav only by name. */
const PACKAGES = [
  [/^node:/, /^(cli|worker)\//],
  [/^pixi/, /^(systems\/render|demos)\//],
  [/^(bitecs|mitt)$/, /^(?!geometry\/|kernel\/)/],
  [/^bitnav/, /^demos\//],
];

function folderOf(file) {
  const folders = [...LAYERS.flat(), 'demos'].filter((folder) => file.startsWith(`${folder}/`));
  return folders.sort((a, b) => b.length - a.length)[0] ?? '.';
}

function isAllowed(file, specifier) {
  if (!specifier.startsWith('.')) return PACKAGES.every(([name, where]) => !name.test(specifier) || where.test(file));
  const [from, to] = [file, posix.join(posix.dirname(file), specifier)].map(folderOf);
  const [above, below] = [from, to].map((folder) => LAYERS.findIndex((layer) => layer.includes(folder)));
  return from === to || (below >= 0 && below < above);
}

const files = readdirSync('src', { recursive: true }).filter((file) => /(?<!generated)\.ts$/.test(file));
for (const file of files.map((name) => name.replaceAll('\\', '/'))) {
  for (const [, specifier] of readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import ?\(?)'([^']+)'/g)) {
    if (isAllowed(file, specifier)) continue;
    console.error(`src/${file} may not import ${specifier}: see scripts/check-layers.mjs`);
    process.exitCode = 1;
  }
}
