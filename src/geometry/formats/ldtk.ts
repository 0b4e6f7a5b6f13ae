// LDtk projects: an IntGrid layer, across the levels of a world.
import { createGrid, type Grid } from '../grid/grid.js';
import { checkArray, checkInteger, checkObject, refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import type { Point } from '../primitives/point.js';
import { checkFileSource, type FileSource, requireFile, resolvePath } from './files.js';
import {
  asArray,
  asInteger,
  asNumber,
  asString,
  type Field,
  failAt,
  get,
  isPresent,
  itemAt,
  itemsOf,
  parseJson,
} from './json.js';
import { checkNames, isSolidWord, rejectName, soundsSolid } from './layer-names.js';
import { listNames, MAX_INT, readText, type TextFile } from './text.js';

/** Says what to read from an LDtk project. An IntGrid value is given by its number or its name. */
export interface LdtkOptions {
  /** The IntGrid layer. Default: the only one, or the only one with a name such as `Collisions` or `Walls`. */
  readonly layer?: string;
  /** The levels to read, or their world. Default: all at one depth, joined as they lie in the world. */
  readonly levels?: string | readonly string[];
  /** The `worldDepth` to read. Default: that of the levels named, or else the one nearest to 0. */
  readonly depth?: number;
  /** The values that block. Default: all but 0 and those in `areas`. */
  readonly blocked?: readonly (number | string)[];
  /** Value -> the area type, 0 to 254, of its floor. */
  readonly areas?: Readonly<Record<string, number>>;
  /** The `.ldtkl` files of a project that saves its levels apart. */
  readonly files?: FileSource;
}

/** The two arguments of {@link navMeshFromGrid}, which place the mesh. From LDtk: in the world's pixels, y down. */
export interface PlacedGrid {
  grid: Grid;
  options: { cellSize: number; origin: Point };
}

interface Level {
  readonly source: Field;
  readonly name: string;
  readonly world: Field;
  readonly depth: number;
}

/** One level's part of the layer. */
interface Patch {
  readonly values: Field;
  readonly width: number;
  readonly cellSize: number;
  readonly origin: Point;
  /** The level's size in pixels, which may cut its last column and row short. */
  readonly size: Point;
}

/** How large a grid may grow only so that it follows the edges of levels. */
const MAX_REFINED_CELLS = 4096 * 4096;

/**
 * Reads an IntGrid layer of an LDtk project. What lies between the levels is blocked. A level of a linear world has no
 * place in it, and starts at (0, 0). Where a level's edge runs through cells, the grid is finer than the layer's.
 *
 * @throws NavError `NOT_FOUND` for a missing layer, level, value or file, with the names that exist; `UNSUPPORTED` for
 * levels that cannot be joined; `INVALID_FILE`, with the line; `LIMIT_EXCEEDED` as for {@link createGrid}.
 */
export function parseLdtk(file: TextFile, options: LdtkOptions = {}): PlacedGrid {
  checkObject(options, 'options');
  checkFileSource(options.files);
  const project = parseJson(readText(file, 'file'));
  const definition = chooseLayer(project, options.layer);
  const cellOf = mapValues(definition, options);
  const layerName = asString(get(definition, 'identifier'));
  const patches = chooseLevels(project, options).map((level) => readPatch(level, layerName, options.files));
  return joinPatches(patches, cellOf);
}

const nameOf = (definition: Field): string => asString(get(definition, 'identifier'), '');

function chooseLayer(project: Field, name: unknown): Field {
  const layers = itemsOf(get(get(project, 'defs'), 'layers')).filter(
    (layer) => get(layer, '__type').value === 'IntGrid',
  );
  const names = layers.map(nameOf);
  if (typeof name === 'string') return layers[names.indexOf(name)] ?? rejectName('IntGrid layer', name, names);
  if (name !== undefined) refuse('options.layer', name, "a layer's name");
  for (const isLikely of [() => true, isSolidWord, soundsSolid]) {
    const likely = layers.filter((layer) => isLikely(nameOf(layer)));
    if (likely.length === 1) return likely[0];
  }
  throw new NavError('NOT_FOUND', `Name the IntGrid layer to read; the map has ${listNames(names)}.`);
}

/** Gives the grid's cell for an IntGrid value. */
function mapValues(definition: Field, { blocked, areas = {} }: LdtkOptions): (value: number) => number {
  const numbers = new Map([['0', 0]]);
  for (const entry of itemsOf(get(definition, 'intGridValues'))) {
    const value = asInteger(get(entry, 'value'), 0, MAX_INT);
    numbers.set(`${value}`, value).set(nameOf(entry) || `${value}`, value);
  }
  const numberOf = (value: number | string) =>
    numbers.get(`${value}`) ?? rejectName('IntGrid value', `${value}`, numbers.keys());

  const cells = new Map([[0, 1]]);
  checkObject(areas, 'options.areas');
  for (const [value, type] of Object.entries(areas)) {
    checkInteger(type, `options.areas.${value}`, 0, 254);
    cells.set(numberOf(value), type + 1);
  }
  if (blocked === undefined) return (value) => cells.get(value) ?? 0;
  checkArray(blocked, 'options.blocked');
  for (const value of blocked) {
    if (typeof value !== 'string' && typeof value !== 'number')
      refuse('An item of options.blocked', value, 'a number or a name');
    cells.set(numberOf(value), 0);
  }
  return (value) => cells.get(value) ?? 1;
}

function isLinear(world: Field): boolean {
  return asString(get(world, 'worldLayout'), '').startsWith('Linear');
}

function listLevels(project: Field): Level[] {
  return [project, ...itemsOf(get(project, 'worlds'))].flatMap((world) =>
    itemsOf(get(world, 'levels')).map((source) => ({
      source,
      name: nameOf(source),
      world,
      depth: asNumber(get(source, 'worldDepth'), 0),
    })),
  );
}

function chooseLevels(project: Field, options: LdtkOptions): Level[] {
  const all = listLevels(project);
  if (all.length === 0) failAt(get(project, 'levels'), 'INVALID_FILE', 'holds no level');
  const known = all.map(({ name }) => name);
  const names = checkNames(options.levels, 'options.levels');
  const named = names.flatMap((name) => {
    const matches = all.filter((level) => level.name === name || nameOf(level.world) === name);
    return matches.length > 0 ? matches : rejectName('level', name, known);
  });
  const candidates = named.length > 0 ? named : all;
  const stranger = candidates.find(({ world }) => world !== candidates[0].world);
  if (stranger) rejectPair(candidates[0], stranger, 'are in different worlds');

  const singledOut = named.filter(({ name }) => names.includes(name));
  const depth = chooseDepth(singledOut.length > 0 ? singledOut : candidates, options.depth);
  const levels = candidates.filter((level) => level.depth === depth || singledOut.includes(level));
  const [first] = levels;
  for (const level of levels) {
    if (level !== first && isLinear(first.world))
      rejectPair(first, level, 'are in a linear world, which gives them no place');
    if (level.depth !== first.depth) rejectPair(first, level, 'lie at different depths');
  }
  return levels;
}

function chooseDepth(levels: readonly Level[], wanted: unknown): number {
  const depths = [...new Set(levels.map(({ depth }) => depth))].sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  if (wanted === undefined) return depths[0];
  checkInteger(wanted, 'options.depth', -MAX_INT, MAX_INT);
  return depths.includes(wanted) ? wanted : rejectName('depth', `${wanted}`, depths.map(String));
}

function rejectPair(one: Level, other: Level, reason: string): never {
  const names = `${show(one.name)} and ${show(other.name)}`;
  throw new NavError('UNSUPPORTED', `The levels ${names} ${reason}; name the level to read.`);
}

function readInstances({ source }: Level, files: FileSource | undefined): Field {
  const instances = get(source, 'layerInstances');
  if (isPresent(instances)) return instances;
  const path = resolvePath('', asString(get(source, 'externalRelPath')));
  return get(parseJson(requireFile(files, path, 'level'), path), 'layerInstances');
}

function readPatch(level: Level, layerName: string, files: FileSource | undefined): Patch {
  const instances = readInstances(level, files);
  const layer = itemsOf(instances).find((instance) => get(instance, '__identifier').value === layerName);
  if (!layer) failAt(instances, 'INVALID_FILE', `lacks the layer ${show(layerName)}`);
  const values = get(layer, 'intGridCsv');
  const width = asInteger(get(layer, '__cWid'), 1, MAX_INT);
  const height = asInteger(get(layer, '__cHei'), 1, MAX_INT);
  const { length } = asArray(values);
  if (length !== width * height)
    failAt(values, 'INVALID_FILE', `holds ${length} cells, but ${width} x ${height} needs ${width * height}`);
  const readPixels = (holder: Field, key: string) => asInteger(get(holder, key), -MAX_INT, MAX_INT, 0);
  const place = (axis: string) =>
    (isLinear(level.world) ? 0 : readPixels(level.source, `world${axis}`)) +
    readPixels(layer, `__pxTotalOffset${axis}`);
  const cellSize = asInteger(get(layer, '__gridSize'), 1, 1e5);
  const measure = (key: string, cells: number) =>
    Math.min(cells * cellSize, asInteger(get(level.source, key), 1, MAX_INT, MAX_INT));
  const size = { x: measure('pxWid', width), y: measure('pxHei', height) };
  return { values, width, cellSize, origin: { x: place('X'), y: place('Y') }, size };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestCommonDivisor(b, a % b);
}

/**
 * The coarsest grid on which every cell's and every level's edge lies. If that is too large, the finest that is not,
 * which may miss the far edges of levels. No neighbour starts at such an edge.
 */
function coverPatches(patches: readonly Patch[]): PlacedGrid {
  const anchor = patches[0].origin;
  const origin = { ...anchor };
  const end = { ...anchor };
  let coarsest = 0;
  for (const { origin: corner, size, cellSize } of patches) {
    coarsest = [cellSize, corner.x - anchor.x, corner.y - anchor.y].reduce(greatestCommonDivisor, coarsest);
    origin.x = Math.min(origin.x, corner.x);
    origin.y = Math.min(origin.y, corner.y);
    end.x = Math.max(end.x, corner.x + size.x);
    end.y = Math.max(end.y, corner.y + size.y);
  }
  let cellSize = patches.flatMap(({ size }) => [size.x, size.y]).reduce(greatestCommonDivisor, coarsest);
  const count = (axis: 'x' | 'y') => Math.ceil((end[axis] - origin[axis]) / cellSize);
  while (cellSize < coarsest && (coarsest % cellSize !== 0 || count('x') * count('y') > MAX_REFINED_CELLS)) cellSize++;
  return { grid: createGrid(count('x'), count('y')), options: { cellSize, origin } };
}

function joinPatches(patches: readonly Patch[], cellOf: (value: number) => number): PlacedGrid {
  const { grid, options } = coverPatches(patches);
  const { cellSize: step, origin } = options;
  grid.cells.fill(0);
  for (const { values, width, cellSize, origin: corner, size } of patches) {
    const cells = asArray(values).map((_, i) => cellOf(asInteger(itemAt(values, i), 0, MAX_INT)));
    for (let y = 0; y + step <= size.y; y += step) {
      const from = Math.floor(y / cellSize) * width;
      const to = ((corner.y + y - origin.y) * grid.width + corner.x - origin.x) / step;
      for (let x = 0; x + step <= size.x; x += step) grid.cells[to + x / step] = cells[from + Math.floor(x / cellSize)];
    }
  }
  return { grid, options };
}
