// Slow answers about paths, from a mesh's walls alone or from a grid's cells alone.
import { expect } from 'vitest';
import { distance, distanceBetweenSegments, distanceToFloor, distanceToSegment, wallsOf } from './floor-oracle.js';

export const legsOf = (points) => points.slice(1).map((point, i) => [points[i], point]);
export const clearanceAt = (walls, point) => Math.min(...walls.map((wall) => distanceToSegment(point, wall)));

const mayMeet = ([a, b], [c, d], gap) =>
  Math.min(a.x, b.x) - gap <= Math.max(c.x, d.x) &&
  Math.min(c.x, d.x) - gap <= Math.max(a.x, b.x) &&
  Math.min(a.y, b.y) - gap <= Math.max(c.y, d.y) &&
  Math.min(c.y, d.y) - gap <= Math.max(a.y, b.y);

export const isClear = (walls, leg, gap) =>
  walls.every((wall) => !mayMeet(leg, wall, gap) || distanceBetweenSegments(leg, wall) >= gap);

/** Asserts that the path starts on the floor, and that all of it on foot keeps the radius from every wall. */
export function expectClear(mesh, { points }, radius, rounding = 1e-9) {
  const walls = wallsOf(mesh);
  expect(distanceToFloor(mesh, points[0])).toBe(0);
  expect(legsOf(points).filter((leg) => leg[0].link === undefined && !isClear(walls, leg, radius - rounding))).toEqual(
    [],
  );
}

/**
 * The shortest way for a disc in a visibility graph whose nodes ring every wall vertex, just outside the radius. It is
 * never too short, and `Infinity` if there is none. A tiny radius stands for a point.
 */
export function shortestByVisibility(mesh, start, goal, radius, ringSize) {
  const walls = wallsOf(mesh);
  const ringRadius = (radius * 1.00001) / Math.cos(Math.PI / ringSize);
  const nodes = [...new Map(walls.map(([a]) => [`${a.x} ${a.y}`, a])).values()]
    .flatMap(({ x, y }) =>
      Array.from({ length: ringSize }, (_, i) => (2 * Math.PI * (i + 0.5)) / ringSize).map((angle) => ({
        x: x + ringRadius * Math.cos(angle),
        y: y + ringRadius * Math.sin(angle),
      })),
    )
    .filter((node) => clearanceAt(walls, node) >= radius);
  const open = new Set([...nodes, goal].map((point) => ({ point, length: Infinity, rest: distance(point, goal) })));
  for (let from = { point: start, length: 0, rest: NaN }; from.length < Infinity; open.delete(from)) {
    if (from.point === goal) return from.length;
    let next = { point: start, length: Infinity, rest: 0 };
    for (const to of open) {
      const length = from.length + distance(from.point, to.point);
      if (length < to.length && isClear(walls, [from.point, to.point], radius * (1 - 1e-9))) to.length = length;
      if (to.length + to.rest < next.length + next.rest) next = to;
    }
    from = next;
  }
  return Infinity;
}

/**
 * What a disc on a grid pays at a point: the highest price above 1 that it touches, else the price under its centre.
 */
function priceOnGrid({ width, height, cells }, costs, radius, x, y) {
  let under = Infinity;
  let touched = 0;
  for (let row = Math.floor(y - radius - 1e-9); row <= y + radius + 1e-9; row++) {
    for (let column = Math.floor(x - radius - 1e-9); column <= x + radius + 1e-9; column++) {
      const cell = row >= 0 && column >= 0 && row < height && column < width ? cells[row * width + column] : 0;
      const price = cell === 0 ? Infinity : (costs[cell - 1] ?? 1);
      const gapSq = Math.max(column - x, 0, x - column - 1) ** 2 + Math.max(row - y, 0, y - row - 1) ** 2;
      if (gapSq <= 1e-18) under = Math.min(under, price);
      if (price > 1 && Math.sqrt(gapSq) < radius - 1e-7) touched = Math.max(touched, price);
    }
  }
  return Math.max(under, touched);
}

/** The cost of a straight leg, from so many samples. */
export function costOnGrid(grid, costs, radius, [a, b], samples) {
  let sum = 0;
  for (let i = 0.5; i < samples; i++) {
    sum += priceOnGrid(grid, costs, radius, a.x + ((b.x - a.x) * i) / samples, a.y + ((b.y - a.y) * i) / samples);
  }
  return (sum * distance(a, b)) / samples;
}

const greatestDivisor = (a, b) => (b === 0 ? Math.abs(a) : greatestDivisor(b, a % b));
const MOVES = Array.from({ length: 49 }, (_, i) => [(i % 7) - 3, Math.floor(i / 7) - 3]).filter(
  ([dx, dy]) => greatestDivisor(dx, dy) === 1,
);

/** Dijkstra in 32 directions on a lattice of `fine` steps to a cell. Both ends must be on the lattice. */
export function cheapestOnLattice(grid, costs, radius, start, goal, fine) {
  const columns = grid.width * fine + 1;
  const pointOf = (node) => ({ x: (node % columns) / fine, y: Math.floor(node / columns) / fine });
  const nodeOf = ({ x, y }) => Math.round(y * fine) * columns + Math.round(x * fine);
  const best = new Float64Array(columns * (grid.height * fine + 1)).fill(Infinity);
  const parents = new Int32Array(best.length).fill(-1);
  const open = new Set([nodeOf(start)]);
  best[nodeOf(start)] = 0;
  while (open.size > 0) {
    let node = -1;
    for (const other of open) if (node < 0 || best[other] < best[node]) node = other;
    if (node === nodeOf(goal)) break;
    open.delete(node);
    const from = pointOf(node);
    for (const [dx, dy] of MOVES) {
      const to = { x: from.x + dx / fine, y: from.y + dy / fine };
      if (to.x < 0 || to.x > grid.width || !(best[nodeOf(to)] > best[node])) continue;
      const cost = best[node] + costOnGrid(grid, costs, radius, [from, to], 6);
      if (cost >= best[nodeOf(to)]) continue;
      best[nodeOf(to)] = cost;
      parents[nodeOf(to)] = node;
      open.add(nodeOf(to));
    }
  }
  if (best[nodeOf(goal)] === Infinity) return Infinity;
  // A few samples can miss the corner of a dear area, so the way found is priced again with many.
  let cost = 0;
  for (let node = nodeOf(goal); parents[node] >= 0; node = parents[node]) {
    cost += costOnGrid(grid, costs, radius, [pointOf(parents[node]), pointOf(node)], 100);
  }
  return cost;
}
