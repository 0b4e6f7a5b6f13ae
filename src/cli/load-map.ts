// From a file name and the options that every command shares, to a mesh.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { MAX_INT, withFileName } from '../geometry/formats/text.js';
import { type NavMesh, navMeshToSvg, type SvgOptions } from '../geometry/index.js';
import { checkInteger, checkNonNegative, checkPositive, refuse } from '../geometry/primitives/checks.js';
import { type BuildMapOptions, buildMap, type MapFile, type ReadMapOptions, readMap } from '../importers.js';
import { type Arguments, numberOption, type Option, pairsOption, rejectUsage, textOption } from './command.js';
import { readFile } from './disk.js';

type Format = MapFile['format'];

export const MAP_OPTIONS: Readonly<Record<string, Option & { readonly formats: readonly Format[] }>> = {
  layer: { value: 'NAME', formats: ['tiled', 'ldtk'], help: 'Tiled, LDtk: the layer that blocks (Tiled: repeatable)' },
  property: { value: 'NAME', formats: ['tiled'], help: 'Tiled: whatever has this property blocks' },
  shapes: { formats: ['tiled'], help: "Tiled: tiles' collision shapes block" },
  floor: { value: 'NAME', formats: ['tiled'], help: 'Tiled: a layer that draws the floor (repeatable)' },
  project: { value: 'FILE', formats: ['tiled'], help: "Tiled: the .tiled-project, for its classes' defaults" },
  area: {
    value: 'NAME=TYPE',
    formats: ['tiled', 'ldtk'],
    help: "Tiled, LDtk: a layer's or value's area type (repeatable)",
  },
  level: { value: 'NAME', formats: ['ldtk'], help: 'LDtk: a level to read (repeatable; default: all)' },
  depth: { value: 'N', formats: ['ldtk'], help: 'LDtk: the world depth to read (default: the nearest to 0)' },
  blocked: { value: 'VALUE', formats: ['ldtk'], help: 'LDtk: a value that blocks (repeatable; default: all but 0)' },
  node: { value: 'NAME', formats: ['gltf'], help: 'glTF: the node to read (default: the whole scene)' },
  up: { value: 'AXIS', formats: ['obj', 'gltf'], help: 'OBJ, glTF: the axis of height, y (default) or z' },
  weld: { value: 'DISTANCE', formats: ['obj', 'gltf'], help: 'OBJ, glTF: join pieces that are this near' },
  'keep-hull': { formats: ['poly'], help: '.poly: keep the convex hull' },
  'min-angle': { value: 'DEGREES', formats: ['poly'], help: '.poly, .node: refine until no angle is smaller' },
  'max-area': { value: 'AREA', formats: ['poly'], help: '.poly, .node: refine until no triangle is larger' },
  conforming: { formats: ['poly'], help: '.poly: split segments until the whole is Delaunay' },
};

export interface LoadedMap {
  readonly map: MapFile;
  readonly mesh: NavMesh;
  /** Every file that was read. */
  readonly inputs: readonly string[];
  /** Reading and building, in milliseconds. */
  readonly loadMs: number;
}

function readerOptions(args: Arguments, read: (path: string) => Uint8Array): ReadMapOptions {
  const { values } = args;
  const project = textOption(args, 'project');
  return {
    layers: values.get('layer'),
    layer: textOption(args, 'layer'),
    property: textOption(args, 'property'),
    shapes: values.has('shapes') || undefined,
    floor: values.get('floor'),
    project: project === undefined ? undefined : read(project),
    areas: Object.fromEntries(pairsOption(args, 'area')),
    levels: values.get('level'),
    depth: numberOption(args, 'depth', (value, name) => checkInteger(value, name, -MAX_INT, MAX_INT)),
    blocked: values.get('blocked'),
    node: textOption(args, 'node'),
  };
}

function builderOptions(args: Arguments): BuildMapOptions {
  const up = textOption(args, 'up');
  if (up !== undefined && up !== 'y' && up !== 'z') refuse('--up', up, 'y or z');
  return {
    up,
    weld: numberOption(args, 'weld', checkNonNegative),
    keepHull: args.values.has('keep-hull'),
    minAngle: numberOption(args, 'min-angle', checkNonNegative),
    maxArea: numberOption(args, 'max-area', checkPositive),
    conforming: args.values.has('conforming'),
  };
}

/** An option that would be ignored is a mistake worth hearing of. */
function checkOptionsApply({ operand, values }: Arguments, format: Format): void {
  for (const [name, { formats }] of Object.entries(MAP_OPTIONS)) {
    if (values.has(name) && !formats.includes(format)) {
      rejectUsage(`--${name} is for ${formats.join(' and ')} files, but the format of ${operand} is ${format}.`);
    }
  }
  if (format === 'ldtk' && (values.get('layer')?.length ?? 0) > 1) rejectUsage('Give one --layer for an LDtk project.');
}

export function loadMap(args: Arguments): LoadedMap {
  const path = args.operand;
  const inputs: string[] = [];
  const read = (input: string) => {
    inputs.push(input);
    return readFile(input);
  };
  const files = (reference: string) => {
    const sibling = resolve(dirname(path), reference);
    return existsSync(sibling) ? read(sibling) : undefined;
  };
  const building = builderOptions(args);
  const started = performance.now();
  const map = readMap(path, read(path), { ...readerOptions(args, read), files });
  checkOptionsApply(args, map.format);
  const mesh = withFileName(path, () => buildMap(map, building));
  return { map, mesh, inputs, loadMs: performance.now() - started };
}

/** Draws a map the way up that its own tools do. */
export function drawMap({ map, mesh }: LoadedMap, options: SvgOptions = {}): string {
  return navMeshToSvg(mesh, { yUp: map.format === 'poly' || map.format === 'ele', ...options });
}
