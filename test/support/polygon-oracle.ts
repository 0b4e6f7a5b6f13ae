// The floor of drawn polygons, point by point, with no triangulation.
import fc from 'fast-check';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { distanceToSegment, sidesOf } from './floor-oracle.js';

export const ringOf = (...coords) => coords.flatMap((x, i) => (i % 2 ? [] : [{ x, y: coords[i + 1] }]));
export const box = (minX, maxX, minY, maxY) => ringOf(minX, minY, maxX, minY, maxX, maxY, minX, maxY);

/** Even-odd. */
export function ringHolds(ring, { x, y }) {
  let isInside = false;
  for (const [i, a] of ring.entries()) {
    const b = ring[(i + 1) % ring.length];
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) isInside = !isInside;
  }
  return isInside;
}

/** Cuts the plane into trapezoids that no ring crosses, and gives the middle and the area of each. For small maps. */
export function trapezoidsOf(rings) {
  const sides = rings.flatMap(sidesOf).filter(([a, b]) => a.y !== b.y);
  const xAt = ([a, b], y) => a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
  const levels = new Set(rings.flat().map(({ y }) => y));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  for (const one of sides) {
    for (const other of sides) {
      const [gapLow, gapHigh] = [low, high].map((y) => xAt(one, y) - xAt(other, y));
      if (gapLow < 0 && gapHigh > 0) levels.add(low + ((high - low) * gapLow) / (gapLow - gapHigh));
    }
  }
  return [...levels]
    .sort((a, b) => a - b)
    .flatMap((top, i, sorted) => {
      if (i === 0 || top - sorted[i - 1] < 1e-11) return [];
      const y = (top + sorted[i - 1]) / 2;
      const xs = sides.filter(([a, b]) => a.y > y !== b.y > y).map((side) => xAt(side, y));
      xs.sort((a, b) => a - b);
      return xs.flatMap((x, j) =>
        x - xs[j - 1] > 1e-11 ? [{ x: (x + xs[j - 1]) / 2, y, area: (x - xs[j - 1]) * (top - sorted[i - 1]) }] : [],
      );
    });
}

/** Every trapezoid of a small map, with its `value`: 0 for no floor, else the area type plus 1. */
export function samplesOf({ perimeters, holes = [], obstacles = [], areas = [] }) {
  const samples = trapezoidsOf([...perimeters, ...holes, ...obstacles, ...areas.map(({ ring }) => ring)]);
  const liesIn = (inner, outer) => samples.every((p) => !ringHolds(inner, p) || ringHolds(outer, p));
  // Just outside a perimeter's outline, a hole that strictly contains it still covers the plane.
  const isClearOf = (perimeter, hole) =>
    sidesOf(perimeter).every(([a, b]) =>
      Array.from({ length: 60 }, (_, i) => (i + 0.37) / 60).every((share) => {
        const beside = [1e-7, -1e-7].map((gap) => ({
          x: a.x + share * (b.x - a.x) + gap * (b.y - a.y),
          y: a.y + share * (b.y - a.y) - gap * (b.x - a.x),
        }));
        return !beside.some((p) => ringHolds(perimeter, p)) || beside.every((p) => ringHolds(hole, p));
      }),
    );
  const spares = (hole, perimeter) =>
    liesIn(perimeter, hole) && isClearOf(perimeter, hole) && perimeters.some((other) => liesIn(hole, other));
  const cutters = perimeters.map((perimeter) => [...holes.filter((hole) => !spares(hole, perimeter)), ...obstacles]);
  return samples.map((p) => {
    const isFloor = perimeters.some((ring, i) => ringHolds(ring, p) && !cutters[i].some((hole) => ringHolds(hole, p)));
    return { ...p, value: isFloor ? (areas.findLast(({ ring }) => ringHolds(ring, p))?.type ?? 0) + 1 : 0 };
  });
}

export const isNearOutline = (rings, point, margin) =>
  rings.some((ring) => ring.some((a, i) => distanceToSegment(point, [a, ring[(i + 1) % ring.length]]) < margin));

/** Maps of self-crossing rings and of boxes in `[0, 10]` squared, with corners on a lattice of so many steps. */
export const tangledMaps = (steps) =>
  fc.noBias(fc.nat()).map((seed) => {
    const random = createRandom(seed);
    const upTo = (max) => Math.floor(random() * (max + 1));
    const several = (min, max, make) => Array.from({ length: min + upTo(max - min) }, make);
    const coordinate = () => (10 * upTo(steps)) / steps;
    const point = () => ({ x: coordinate(), y: coordinate() });
    const ring = () => (random() < 0.3 ? box(...several(4, 4, coordinate)) : several(3, 6, point));
    const nest = random() < 0.3;
    return {
      perimeters: [...several(1, 2, ring), ...(nest ? [box(-1, 11, -1, 11)] : [])],
      holes: [...several(0, 2, ring), ...(nest ? [box(0, 10, 0, 10)] : [])],
      obstacles: several(0, 1, ring),
      areas: several(0, 2, () => ({ ring: ring(), type: upTo(2) })),
      walls: several(0, 1, () => several(2, 4, point)),
    };
  });

/** The ring turned about the origin. */
export const turned = (ring, angle) =>
  ring.map(({ x, y }) => ({
    x: x * Math.cos(angle) - y * Math.sin(angle),
    y: x * Math.sin(angle) + y * Math.cos(angle),
  }));
