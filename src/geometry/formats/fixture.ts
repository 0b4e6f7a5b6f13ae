// JSON fixtures: polygons as a file.
import type { Area, Polygons } from '../navmesh/builders/polygons.js';
import { checkArray, checkInteger, checkObject, checkPoint, refuse } from '../primitives/checks.js';
import type { Point, Ring } from '../primitives/point.js';
import {
  asArray,
  asInteger,
  asNumber,
  asPoint,
  type Field,
  failAt,
  get,
  isPresent,
  itemsOf,
  parseJson,
} from './json.js';
import { readText, type TextFile } from './text.js';

/** Polygons as a reader gives them, with every list present. {@link navMeshFromPolygons} takes them. */
export interface Fixture {
  perimeters: Ring[];
  holes: Ring[];
  /** Polylines, with floor on both sides. */
  walls: (readonly Point[])[];
  areas: Area[];
}

/**
 * Reads a JSON fixture. A file with no perimeter is not an error: its `perimeters` are empty.
 *
 * @throws NavError `INVALID_FILE`, with the line and the field; `UNSUPPORTED` for a version other than 1.
 */
export function parseFixture(text: TextFile): Fixture {
  const root = parseJson(readText(text, 'text'));
  const version = get(root, 'version');
  if (asNumber(version, 1) !== 1) failAt(version, 'UNSUPPORTED', `is ${version.value}; only 1 can be read`);
  const outer = get(root, 'outer_polygon');
  const perimeters = [...[outer].filter(isPresent), ...itemsOf(get(root, 'perimeters'))].map(readPoints);
  return {
    perimeters: perimeters.filter((ring) => ring.length > 0),
    holes: itemsOf(get(root, 'holes')).map(readPoints),
    walls: itemsOf(get(root, 'walls')).map(readPoints),
    areas: itemsOf(get(root, 'areas')).map((area) => ({
      ring: readPoints(get(area, 'ring')),
      type: asInteger(get(area, 'type'), 0, 254),
    })),
  };
}

function readPoints(field: Field): Point[] {
  asArray(field);
  return itemsOf(field).map(asPoint);
}

/**
 * Writes polygons as a JSON fixture, a ring to a line. {@link parseFixture} gives back the same numbers.
 *
 * @throws NavError `INVALID_ARGUMENT`
 */
export function formatFixture(polygons: Omit<Polygons, 'obstacles'>): string {
  checkObject(polygons, 'polygons');
  const { perimeters, holes = [], walls = [], areas = [] } = polygons;
  const { obstacles } = polygons as Polygons;
  if (obstacles?.length) refuse('polygons.obstacles', obstacles, 'empty, as a fixture has no place for them');
  const members = [
    '"version": 1',
    formatList('perimeters', perimeters, formatPoints),
    formatList('holes', holes, formatPoints),
    formatList('walls', walls, formatPoints),
    formatList('areas', areas, formatArea),
  ];
  return `{\n  ${members.filter((member) => !/^"(?:walls|areas)": \[]/.test(member)).join(',\n  ')}\n}\n`;
}

function formatList<Item>(key: string, items: readonly Item[], format: (item: Item, name: string) => string): string {
  checkArray(items, `polygons.${key}`);
  const lines = Array.from(items, (item, i) => `\n    ${format(item, `polygons.${key}[${i}]`)}`);
  return `"${key}": [${lines.join(',')}${lines.length > 0 ? '\n  ' : ''}]`;
}

function formatPoints(points: Ring, name: string): string {
  checkArray(points, name);
  const words = Array.from(points, (point, i) => {
    checkPoint(point, `${name}[${i}]`);
    return `{ "x": ${point.x}, "y": ${point.y} }`;
  });
  return `[${words.join(', ')}]`;
}

function formatArea(area: Area, name: string): string {
  checkObject(area, name);
  checkInteger(area.type, `${name}.type`, 0, 254);
  return `{ "type": ${area.type}, "ring": ${formatPoints(area.ring, `${name}.ring`)} }`;
}
