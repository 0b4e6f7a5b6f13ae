// A map as the text that the browser stores.
import { decodeNavMesh, encodeNavMesh, formatFixture, type NavMesh, type Point, parseFixture } from 'bitnav';
import { fromPolygons, type Shape, toPolygons } from './drawing.js';
import { createMap, type EditorMap, fingerprintOf, isEdited } from './map.js';
import { DEFAULT_SEARCH, type Route, withFittingRadius } from './route.js';

/** Version 0.1.0 wrote only `fixture`, `mesh`, `source` and `goal`. */
export interface MapRecord {
  readonly name: string;
  /** When the drawing was last changed or opened from a file, in milliseconds since 1970. */
  readonly changedAt: number;
  readonly isEdited: boolean;
  readonly fixture: string;
  /** An imported mesh, as a `.navmesh` in base 64. */
  readonly mesh?: string;
  readonly draft: Shape | null;
  readonly fingerprint?: string;
  readonly source: Point;
  readonly goal: Point;
  readonly radius?: number;
  readonly optimal: boolean;
  readonly costs: readonly number[];
}

const DEFAULTS = { name: 'Drawing', changedAt: 0, isEdited: true, draft: null, ...DEFAULT_SEARCH };

export function formatRecord(map: EditorMap, changedAt: number): string {
  const { name, drawing, draft, route } = map;
  return JSON.stringify({
    name,
    changedAt,
    isEdited: isEdited(map),
    fixture: formatFixture(toPolygons(drawing)),
    mesh: drawing.imported && toBase64(encodeNavMesh(drawing.imported)),
    draft,
    fingerprint: fingerprintOf(map.mesh),
    ...route,
  } satisfies MapRecord);
}

/** Throws if the text is not what `formatRecord` wrote. */
export function parseRecord(text: string): MapRecord {
  const record: MapRecord = { ...DEFAULTS, ...JSON.parse(text) };
  const { source, goal } = record;
  if (![source?.x, source?.y, goal?.x, goal?.y].every(Number.isFinite)) throw new Error('The path has lost its ends.');
  // JSON writes Infinity as null.
  return { ...record, costs: record.costs.map((cost) => cost ?? Infinity) };
}

export function mapOfRecord(record: MapRecord): EditorMap {
  const imported = record.mesh ? decodeNavMesh(fromBase64(record.mesh)) : undefined;
  const drawing = { ...fromPolygons(parseFixture(record.fixture)), imported };
  const map = createMap(record.name, drawing, (mesh) => routeOfRecord(record, mesh));
  return { ...map, draft: record.draft, original: record.isEdited ? null : drawing };
}

export function routeOfRecord({ source, goal, radius, optimal, costs }: MapRecord, mesh: NavMesh): Route {
  const route = { source, goal, optimal, costs };
  return radius === undefined ? withFittingRadius(mesh, route) : { ...route, radius };
}

export function isSameDrawing(a: MapRecord, b: MapRecord): boolean {
  return a.fixture === b.fixture && a.mesh === b.mesh && JSON.stringify(a.draft) === JSON.stringify(b.draft);
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
