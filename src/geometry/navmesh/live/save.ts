// A saved live mesh is the rows of its plane that differ from the map as it was made, with its shapes and links. It
// comes back slot for slot, so whatever holds triangle numbers stays good, and later edits go the same way.
import { reserveTriangles } from '../../cdt/cdt.js';
import { touchFan, Vertex } from '../../cdt/plane.js';
import { withRoom } from '../../primitives/arrays.js';
import { NavError } from '../../primitives/errors.js';
import { EVERYWHERE } from '../../primitives/point.js';
import { scramble } from '../../primitives/random.js';
import { next, type Reader, take } from '../../primitives/reader.js';
import { addSlot, clearSlots } from '../../primitives/slot-set.js';
import { createLinks } from '../links.js';
import type { MeshLinks } from '../mesh.js';
import { Bits, type Covers, createCovers, defineCover } from './covers.js';
import { publishEdit } from './publish.js';
import type { Live, Origin, SavedMesh } from './state.js';

const enum Head {
  Fingerprint,
  TriangleCount,
  VertexCount,
  FreeTriangle,
  FreeVertex,
  IsIntegral,
  NextId,
  Length,
}

const enum Row {
  Length = 11,
}

type Arrays = Origin['plane'];

/** It costs in proportion to what has been edited, and nothing if the mesh has not changed since the last save. */
export function saveMesh(live: Live): SavedMesh {
  const { origin, version } = live;
  if (origin.saved?.version !== version) {
    origin.saved = { version, mesh: { triangles: saveTriangles(live), numbers: saveNumbers(live) } };
  }
  return origin.saved.mesh;
}

/** Throws unless the save is of a mesh made from the same map. */
export function checkSavedMesh(live: Live, { numbers }: SavedMesh): void {
  if (numbers[Head.Fingerprint] === fingerprintOf(live)) return;
  throw new NavError('INVALID_STATE', 'The save is of another map; give createLiveMesh the map that it began with.');
}

export function restoreMesh(live: Live, saved: SavedMesh): void {
  const { plane, origin } = live;
  if (origin.saved?.version === live.version && isSameSave(origin.saved.mesh, saved)) return;
  const { numbers } = saved;
  const reader = { numbers, at: Head.Length };
  reserveTriangles(plane, numbers[Head.TriangleCount] - plane.triangleCount);
  plane.triangleCount = numbers[Head.TriangleCount];
  plane.vertexCount = numbers[Head.VertexCount];
  plane.upkeep.freeTriangle = numbers[Head.FreeTriangle];
  plane.upkeep.freeVertex = numbers[Head.FreeVertex];
  plane.isIntegral = numbers[Head.IsIntegral] === 1;
  restoreVertices(live, reader);
  const covers = readCovers(reader);
  restoreTriangles(live, saved.triangles, covers);
  for (const vertex of plane.upkeep.moved.items) if (plane.edgeAt[vertex] >= 0) touchFan(plane, vertex);
  live.covers = covers;
  live.links = readLinks(reader);
  publishEdit(live, { box: EVERYWHERE, closes: true, opens: true });
  origin.saved = { version: live.version, mesh: { triangles: saved.triangles.slice(), numbers: numbers.slice() } };
}

function isSameSave(one: SavedMesh, other: SavedMesh): boolean {
  return areEqual(one.numbers, other.numbers) && areEqual(one.triangles, other.triangles);
}

function areEqual(one: ArrayLike<number>, other: ArrayLike<number>): boolean {
  if (one.length !== other.length) return false;
  for (let i = 0; i < one.length; i++) if (one[i] !== other[i]) return false;
  return true;
}

function fingerprintOf({ origin }: Live): number {
  const { coords, corners, labels } = origin.plane;
  const hashInto = (hash: number, words: Int32Array) => words.reduce((sum, word) => scramble(sum + word), hash);
  origin.fingerprint ??= [new Int32Array(coords.buffer, 16 * Vertex.First), corners, labels].reduce(hashInto, 1);
  return origin.fingerprint;
}

function saveTriangles({ plane, origin }: Live): Int32Array {
  const slots = new Int32Array(origin.triangles.items).sort();
  const rows = new Int32Array(Row.Length * slots.length);
  let at = 0;
  for (const tri of slots) {
    if (tri >= plane.triangleCount) break;
    writeRow(plane, tri, rows, at);
    if (tri >= origin.plane.zones.length || !hasRow(origin.plane, rows, at)) at += Row.Length;
  }
  return rows.subarray(0, at);
}

function restoreTriangles(live: Live, rows: Int32Array, covers: Covers): void {
  const { plane, origin, found: listed } = live;
  const { touched } = plane.upkeep;
  const putBack = (source: Int32Array, at: number) => {
    // One number may stand for different shapes before and after.
    const cover = source[at + 1] >> Bits.CoverShift;
    if (hasRow(plane, source, at) && covers.list[cover]?.areaType === live.covers.list[cover]?.areaType) return;
    readRow(plane, source, at);
    addSlot(touched, source[at]);
  };
  clearSlots(listed);
  for (let at = 0; at < rows.length; at += Row.Length) {
    addSlot(listed, rows[at]);
    putBack(rows, at);
    if (addSlot(origin.triangles, rows[at])) addSlot(touched, rows[at]);
  }
  const row = new Int32Array(Row.Length);
  for (const tri of origin.triangles.items) {
    if (!addSlot(listed, tri)) continue;
    if (tri < origin.plane.zones.length) writeRow(origin.plane, tri, row, 0);
    else row.fill(0).fill(tri, 0, 1);
    putBack(row, 0);
  }
}

function writeRow({ corners, twins, labels, zones }: Arrays, tri: number, rows: Int32Array, at: number): void {
  rows[at] = tri;
  rows[at + 1] = zones[tri];
  for (let i = 0; i < 3; i++) {
    rows[at + 2 + i] = corners[3 * tri + i];
    rows[at + 5 + i] = twins[3 * tri + i];
    rows[at + 8 + i] = labels[3 * tri + i];
  }
}

function readRow({ corners, twins, labels, zones }: Arrays, rows: Int32Array, at: number): void {
  const tri = rows[at];
  zones[tri] = rows[at + 1];
  for (let i = 0; i < 3; i++) {
    corners[3 * tri + i] = rows[at + 2 + i];
    twins[3 * tri + i] = rows[at + 5 + i];
    labels[3 * tri + i] = rows[at + 8 + i];
  }
}

function hasRow({ corners, twins, labels, zones }: Arrays, rows: Int32Array, at: number): boolean {
  const tri = rows[at];
  for (let i = 0; i < 3; i++) {
    const edge = 3 * tri + i;
    if (corners[edge] !== rows[at + 2 + i] || twins[edge] !== rows[at + 5 + i]) return false;
    if (labels[edge] !== rows[at + 8 + i]) return false;
  }
  return zones[tri] === rows[at + 1];
}

function saveNumbers(live: Live): Float64Array {
  const { plane, covers, links } = live;
  const { freeTriangle, freeVertex } = plane.upkeep;
  const numbers = [fingerprintOf(live), plane.triangleCount, plane.vertexCount, freeTriangle, freeVertex];
  numbers.push(Number(plane.isIntegral), covers.nextId);
  saveVertices(live, numbers);
  numbers.push(covers.shapes.size);
  for (const [id, { areaType, rank, box }] of covers.shapes)
    numbers.push(id, areaType, rank, box.minX, box.minY, box.maxX, box.maxY);
  numbers.push(covers.list.length);
  for (const cover of covers.list) numbers.push(cover?.ids.length ?? -1, ...(cover?.ids ?? []));
  writeLinks(numbers, links);
  return new Float64Array(numbers);
}

function saveVertices({ plane: { coords, edgeAt, vertexCount }, origin }: Live, numbers: number[]): void {
  const countAt = numbers.push(0) - 1;
  for (const vertex of new Int32Array(origin.vertices.items).sort()) {
    if (vertex >= vertexCount) break;
    const x = coords[2 * vertex];
    const y = coords[2 * vertex + 1];
    const first = origin.plane;
    if (edgeAt[vertex] === first.edgeAt[vertex] && x === first.coords[2 * vertex] && y === first.coords[2 * vertex + 1])
      continue;
    numbers.push(vertex, x, y, edgeAt[vertex]);
    numbers[countAt]++;
  }
}

function restoreVertices({ plane, origin, found: listed }: Live, reader: Reader): void {
  plane.coords = withRoom(plane.coords, 2 * plane.vertexCount);
  plane.edgeAt = withRoom(plane.edgeAt, plane.vertexCount);
  const { coords, edgeAt, upkeep } = plane;
  const putBack = (vertex: number, x: number, y: number, edge: number) => {
    if (x !== coords[2 * vertex] || y !== coords[2 * vertex + 1]) addSlot(upkeep.moved, vertex);
    coords[2 * vertex] = x;
    coords[2 * vertex + 1] = y;
    edgeAt[vertex] = edge;
  };
  clearSlots(listed);
  for (let left = next(reader); left > 0; left--) {
    const vertex = next(reader) | 0;
    addSlot(listed, vertex);
    addSlot(origin.vertices, vertex);
    putBack(vertex, next(reader), next(reader), next(reader));
  }
  const first = origin.plane;
  for (const vertex of origin.vertices.items) {
    if (vertex >= first.edgeAt.length || !addSlot(listed, vertex)) continue;
    putBack(vertex, first.coords[2 * vertex], first.coords[2 * vertex + 1], first.edgeAt[vertex]);
  }
}

function readCovers(reader: Reader): Covers {
  const covers = createCovers();
  covers.nextId = reader.numbers[Head.NextId];
  for (let left = next(reader); left > 0; left--) {
    const [id, areaType, rank, minX, minY, maxX, maxY] = take(reader, 7);
    covers.shapes.set(id, { areaType, rank, box: { minX, minY, maxX, maxY }, covers: new Set() });
  }
  for (let number = 0, count = next(reader); number < count; number++) {
    const size = next(reader);
    if (size < 0) covers.list[number] = null;
    else defineCover(covers, number, [...take(reader, size)]);
  }
  return covers;
}

export function writeLinks(numbers: number[], links: MeshLinks): void {
  numbers.push(links.count);
  for (const column of columnsOf(links)) for (const value of column) numbers.push(value);
}

export function readLinks(reader: Reader): MeshLinks {
  const links = createLinks(next(reader));
  for (const column of columnsOf(links)) column.set(take(reader, column.length));
  return links;
}

function columnsOf({ points, triangles, costs, twoWay }: MeshLinks) {
  return [points, triangles, costs, twoWay];
}
