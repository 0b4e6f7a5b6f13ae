// A toll is added to the cost of every route that crosses a gate in one direction. Gates are known by where they are,
// so a toll means the same in every graph of a mesh, after an edit elsewhere, and in a snapshot.
import { nextEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { scramble } from '../../primitives/random.js';
import type { Floor } from '../graph/graph.js';

/** A portal between two walls, as whoever crosses it sees it. */
export interface Gate {
  readonly leftX: number;
  readonly leftY: number;
  readonly rightX: number;
  readonly rightY: number;
}

export interface Tolls {
  /** Only gates narrower than this can have a toll. Searches skip all wider passages as usual. */
  readonly width: number;
  /** By `gateKey`. A toll is in the units of a path's cost. */
  readonly charges: Map<number, { readonly gate: Gate; readonly toll: number }>;
}

const ends = /* @__PURE__ */ new Float64Array(4);
const endBits = /* @__PURE__ */ new Int32Array(ends.buffer);

export function createTolls(width: number): Tolls {
  return { width, charges: new Map() };
}

/** A toll of 0 removes it. */
export function setToll({ charges }: Tolls, gate: Gate, toll: number): void {
  if (toll > 0) charges.set(gateKey(gate), { gate, toll });
  else charges.delete(gateKey(gate));
}

export function addToll(tolls: Tolls, gate: Gate, change: number): void {
  setToll(tolls, gate, (tolls.charges.get(gateKey(gate))?.toll ?? 0) + change);
}

export function widthOfGate({ leftX, leftY, rightX, rightY }: Gate): number {
  return Math.sqrt((rightX - leftX) * (rightX - leftX) + (rightY - leftY) * (rightY - leftY));
}

/** The toll for entering a triangle by this half-edge. */
export function tollAt({ charges }: Tolls, floor: Floor, edge: number): number {
  return charges.get(gateKey(gateAt(floor, edge)))?.toll ?? 0;
}

export function gateAt({ vertices, triangles }: Floor, edge: number): Gate {
  const left = 2 * triangles[edge];
  const right = 2 * triangles[nextEdge(edge)];
  return { leftX: vertices[left], leftY: vertices[left + 1], rightX: vertices[right], rightY: vertices[right + 1] };
}

/** The same gate, from the other side. */
export function reverseGate({ leftX, leftY, rightX, rightY }: Gate): Gate {
  return { leftX: rightX, leftY: rightY, rightX: leftX, rightY: leftY };
}

/** A whole number of 52 bits that stands for a gate and its direction. */
export function gateKey({ leftX, leftY, rightX, rightY }: Gate): number {
  // Adding 0 turns -0 into 0.
  ends[0] = leftX + 0;
  ends[1] = leftY + 0;
  ends[2] = rightX + 0;
  ends[3] = rightY + 0;
  let high = 1;
  let low = 2;
  for (let i = 0; i < endBits.length; i++) {
    high = scramble(high ^ endBits[i]);
    low = scramble(low + endBits[i] + high);
  }
  return (high >>> 12) * 0x1_0000_0000 + (low >>> 0);
}

/** Tolls in order of their gates' least x, so that a line need look only at those beside it. */
export interface TollIndex {
  readonly rows: Float64Array;
  /** The most that any gate reaches along x. */
  readonly reach: number;
}

const enum Row {
  MinX,
  LeftX,
  LeftY,
  RightX,
  RightY,
  Toll,
  Size,
}

export function indexTolls({ charges }: Tolls): TollIndex {
  const entries = Array.from(charges, ([key, { gate, toll }]) => ({
    key,
    gate,
    toll,
    minX: Math.min(gate.leftX, gate.rightX),
  }));
  entries.sort((one, other) => one.minX - other.minX || one.key - other.key);
  const rows = new Float64Array(Row.Size * entries.length);
  let reach = 0;
  for (const [i, { gate, toll, minX }] of entries.entries()) {
    rows.set([minX, gate.leftX, gate.leftY, gate.rightX, gate.rightY, toll], Row.Size * i);
    reach = Math.max(reach, Math.abs(gate.rightX - gate.leftX));
  }
  return { rows, reach };
}

/** The tolls of all gates that a straight line crosses. Each is charged as the line comes off it. */
export function tollBetween({ rows, reach }: TollIndex, { x, y }: Point, { x: toX, y: toY }: Point): number {
  const dx = toX - x;
  const dy = toY - y;
  let low = 0;
  for (let high = rows.length / Row.Size; low < high; ) {
    const middle = (low + high) >> 1;
    if (Math.min(x, toX) - rows[Row.Size * middle + Row.MinX] > reach) low = middle + 1;
    else high = middle;
  }
  let sum = 0;
  for (let row = Row.Size * low; row < rows.length && rows[row + Row.MinX] <= Math.max(x, toX); row += Row.Size) {
    const leftX = rows[row + Row.LeftX];
    const leftY = rows[row + Row.LeftY];
    const rightX = rows[row + Row.RightX];
    const rightY = rows[row + Row.RightY];
    if (dx * (leftY - y) < dy * (leftX - x) || dx * (rightY - y) > dy * (rightX - x)) continue;
    const spanX = rightX - leftX;
    const spanY = rightY - leftY;
    const isBefore = spanX * (y - leftY) <= spanY * (x - leftX);
    if (isBefore && spanX * (toY - leftY) > spanY * (toX - leftX)) sum += rows[row + Row.Toll];
  }
  return sum;
}
