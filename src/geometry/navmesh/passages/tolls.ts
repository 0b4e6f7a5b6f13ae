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

/** The tolls of all gates that a straight line crosses. Each is charged as the line comes off it. */
export function tollBetween({ charges }: Tolls, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  let sum = 0;
  for (const { gate, toll } of charges.values()) {
    const { leftX, leftY, rightX, rightY } = gate;
    if (dx * (leftY - from.y) < dy * (leftX - from.x) || dx * (rightY - from.y) > dy * (rightX - from.x)) continue;
    const [spanX, spanY] = [rightX - leftX, rightY - leftY];
    const isBefore = spanX * (from.y - leftY) <= spanY * (from.x - leftX);
    if (isBefore && spanX * (to.y - leftY) > spanY * (to.x - leftX)) sum += toll;
  }
  return sum;
}
