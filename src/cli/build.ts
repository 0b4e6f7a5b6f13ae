import { extname } from 'node:path';
import { encodeNavMesh, formatEle, formatNode } from '../geometry/index.js';
import { type NavMesh, RIM } from '../geometry/navmesh/mesh.js';
import { refuse } from '../geometry/primitives/checks.js';
import { type Arguments, type Command, Exit, textOption } from './command.js';
import { writeFiles } from './disk.js';
import { drawMap, type LoadedMap, loadMap, MAP_OPTIONS } from './load-map.js';
import { countOf, printable } from './print.js';

type Writer = (loaded: LoadedMap, path: string) => Record<string, string | Uint8Array>;

const WRITERS: ReadonlyMap<string, Writer> = new Map<string, Writer>([
  ['.navmesh', ({ mesh }, path) => ({ [path]: encodeNavMesh(mesh) })],
  ['.svg', (loaded, path) => ({ [path]: drawMap(loaded) })],
  [
    '.ele',
    ({ mesh }, path) => ({
      [path]: formatEle({ triangles: mesh.triangles, attributes: mesh.areaTypes }),
      [path.replace(/ele$/i, 'node')]: formatNode(mesh.vertices),
    }),
  ],
]);

export const build: Command = {
  name: 'build',
  summary: 'Build a map in any known format, and save or draw the mesh.',
  operand: 'IN',
  required: ['output'],
  options: {
    output: { short: 'o', value: 'OUT', help: 'A .navmesh, an .svg, or an .ele (with a .node beside it)' },
    ...MAP_OPTIONS,
  },
  run: runBuild,
};

function runBuild(args: Arguments): Exit {
  const output = textOption(args, 'output') ?? '';
  const write = WRITERS.get(extname(output).toLowerCase());
  if (!write) refuse('--output', output, `a name that ends in ${[...WRITERS.keys()].join(' or ')}`);
  const loaded = loadMap(args);
  const contents = write(loaded, output);
  writeFiles(contents, loaded.inputs);
  const { triangleCount, regionCount } = loaded.mesh;
  const figures = `${countOf(triangleCount, 'triangle')}, ${countOf(regionCount, 'region')}`;
  console.log(printable(`Wrote ${Object.keys(contents).join(' and ')}: ${figures}.`));
  if (triangleCount === 0) console.error('bitnav: warning: the map has no floor.');
  if (/\.ele$/i.test(output)) warnOfEleLosses(loaded.mesh);
  return Exit.Success;
}

function warnOfEleLosses({ twins, heights, links }: NavMesh): void {
  const parts = { 'thin walls': twins.some((twin) => twin < RIM), heights: heights !== null, links: links.count > 0 };
  const lost = Object.entries(parts).flatMap(([name, isPresent]) => (isPresent ? [name] : []));
  if (lost.length === 0) return;
  console.error(`bitnav: warning: an .ele cannot hold the map's ${lost.join(' and ')}; a .navmesh can.`);
}
