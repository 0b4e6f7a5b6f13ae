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
import { checkNames, rejectName, soundsSolid } from './layer-names.js';
import { listNames, MAX_INT, readText, type TextFile } from './text.js';

/** Says what to read from an LDtk project. An IntGrid value is given by its number or its name. */
export interface LdtkOptions {
  /** The IntGrid layer. Default: the only one, or the only one with a name such as `Collisions` or `Walls`. */
  readonly layer?: string;
  /** The levels to read, or their world. Default: all, joined as they lie in the world. */
  readonly levels?: string | readonly string[];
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
}

/** One level's part of the layer. */
interface Patch {
  readonly level: Level;
  readonly values: Field;
  readonly width: number;
  readonly height: number;
  readonly cellSize: number;
  readonly origin: Point;
}

/**
 * Reads an IntGrid layer of an LDtk project. What lies between the levels is blocked. A level of a linear world has no
 * place in it, and starts at (0, 0).
 *
 * @throws NavError `NOT_FOUND` for a missing layer, level, value or file, with the names that exist; `UNSUPPORTED` for
 * levels that cannot share a grid; `INVALID_FILE`, with the line; `LIMIT_EXCEEDED` as for {@link createGrid}.
 */
export function parseLdtk(file: TextFile, options: LdtkOptions = {}): PlacedGrid {
  checkObject(options, 'options');
  checkFileSource(options.files);
  const project = parseJson(readText(file, 'file'));
  const definition = chooseLayer(project, options.layer);
  const cellOf = mapValues(definition, options);
  const layerName = asString(get(definition, 'identifier'));
  const patches = chooseLevels(project, options.levels).map((level) => readPatch(level, layerName, options.files));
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
  const likely = layers.length === 1 ? layers : layers.filter((layer) => soundsSolid(nameOf(layer)));
  if (likely.length === 1) return likely[0];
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

function chooseLevels(project: Field, wanted: unknown): Level[] {
  const all = [project, ...itemsOf(get(project, 'worlds'))].flatMap((world) =>
    itemsOf(get(world, 'levels')).map((source) => ({ source, name: nameOf(source), world })),
  );
  const known = all.map(({ name }) => name);
  const named = checkNames(wanted, 'options.levels').flatMap((name) => {
    const matches = all.filter((level) => level.name === name || nameOf(level.world) === name);
    return matches.length > 0 ? matches : rejectName('level', name, known);
  });
  const levels = named.length > 0 ? named : all;
  if (levels.length === 0) failAt(get(project, 'levels'), 'INVALID_FILE', 'holds no level');
  const [first] = levels;
  const depthOf = ({ source }: Level) => asNumber(get(source, 'worldDepth'), 0);
  for (const level of levels) {
    if (level.world !== first.world) rejectPair(first, level, 'are in different worlds');
    if (level !== first && isLinear(first.world))
      rejectPair(first, level, 'are in a linear world, which gives them no place');
    if (depthOf(level) !== depthOf(first)) rejectPair(first, level, 'lie at different depths');
  }
  return levels;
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
  const place = (axis: string) =>
    (isLinear(level.world) ? 0 : asNumber(get(level.source, `world${axis}`), 0)) +
    asNumber(get(layer, `__pxTotalOffset${axis}`), 0);
  const cellSize = asInteger(get(layer, '__gridSize'), 1, 1e5);
  return { level, values, width, height, cellSize, origin: { x: place('X'), y: place('Y') } };
}

function joinPatches(patches: readonly Patch[], cellOf: (value: number) => number): PlacedGrid {
  const [{ cellSize, level, origin: anchor }] = patches;
  const origin = { ...anchor };
  const end = { ...anchor };
  for (const patch of patches) {
    const { x, y } = patch.origin;
    if (patch.cellSize !== cellSize || (x - anchor.x) % cellSize !== 0 || (y - anchor.y) % cellSize !== 0) {
      rejectPair(level, patch.level, `are not on one grid of ${cellSize} pixels`);
    }
    origin.x = Math.min(origin.x, x);
    origin.y = Math.min(origin.y, y);
    end.x = Math.max(end.x, x + patch.width * cellSize);
    end.y = Math.max(end.y, y + patch.height * cellSize);
  }
  const cellsTo = ({ x, y }: Point) => [Math.round((x - origin.x) / cellSize), Math.round((y - origin.y) / cellSize)];
  const [gridWidth, gridHeight] = cellsTo(end);
  const grid = createGrid(gridWidth, gridHeight);
  grid.cells.fill(0);
  for (const { values, width, height, origin: corner } of patches) {
    const [left, top] = cellsTo(corner);
    for (let i = 0; i < width * height; i++) {
      const value = asInteger(itemAt(values, i), 0, MAX_INT);
      grid.cells[(top + Math.floor(i / width)) * gridWidth + left + (i % width)] = cellOf(value);
    }
  }
  return { grid, options: { cellSize, origin } };
}
