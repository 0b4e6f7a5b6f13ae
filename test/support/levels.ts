// Designed levels in which floor lies over floor, and winds round corners by more than a full turn.
import fc from 'fast-check';
import { deckSurface, slab, surfaceOf } from './surfaces.js';

const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((i) => min + ((max - min) * i) / 1000);

/** A ramp that leaves a floor at (8, 1) and climbs along its edge, with its top reaching over it as far as `x`. */
export const rampAlongEdge = (x) => ({
  positions: [0, 0, 0, 10, 0, 0, 10, 1, 0, 8, 1, 0, 8, 8, 0, 0, 8, 0, 10, 7, 3, x, 7, 3],
  indices: [0, 1, 3, 1, 2, 3, 0, 3, 4, 0, 4, 5, 3, 2, 6, 3, 6, 7],
  up: 'z',
});

/** Flights to and fro between landings, with a well of that width between them, which may be none. */
function stairwell(flights, well) {
  const quads = [slab(-4, 0, 0, 4 + well, 0)];
  for (let i = 0; i < flights; i++) {
    const [low, high] = [2 * i, 2 * i + 2];
    if (i % 2 === 0) quads.push(slab(0, 5, 0, 2, low, high), slab(5, 7, 0, 4 + well, high));
    else quads.push(slab(0, 5, 2 + well, 4 + well, high, low), slab(-3, 0, 0, 4 + well, high));
  }
  return surfaceOf(quads);
}

/** A ramp that winds round a post. With no post, all its faces meet at one vertex. */
export function spiral(steps, stepAngle, post) {
  const rim = (i, radius) => [radius * Math.cos(i * stepAngle), radius * Math.sin(i * stepAngle), 0.5 * i * stepAngle];
  const inner = (i) => (post > 0 ? rim(i, post) : rim(steps / 2, 0));
  return surfaceOf(Array.from({ length: steps }, (_, i) => [inner(i), rim(i, 5), rim(i + 1, 5), inner(i + 1)]));
}

/** The surface mirrored or not, turned about the up axis, moved, and rounded to float32. */
export function placed({ positions, ...rest }, angle, [dx, dy, dz] = [0, 0, 0], mirror = 1) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const moved = new Float32Array(positions.length);
  for (let i = 0; i < moved.length; i += 3) {
    const [x, y, z] = [mirror * positions[i], positions[i + 1], positions[i + 2]];
    moved.set([x * cos - y * sin + dx, x * sin + y * cos + dy, z + dz], i);
  }
  return { ...rest, positions: moved };
}

const designs = fc.oneof(
  fc.oneof(fc.constant(8), between(1, 8.5)).map(rampAlongEdge),
  fc.tuple(fc.integer({ min: 2, max: 4 }), fc.constantFrom(0, 0, 0.1, 1)).map((args) => stairwell(...args)),
  fc
    .tuple(fc.integer({ min: 6, max: 14 }), between(0.5, 1.4), fc.constantFrom(0, 0, 0.05, 1))
    .map((args) => spiral(...args)),
  fc.constant(deckSurface()),
);

const offsets = fc.oneof(fc.constant([0, 0, 0]), fc.tuple(between(-900, 900), between(-900, 900), between(-50, 50)));

/** Each is one connected floor, and a disc of radius 0.45 can go all over it. */
export const designedLevels = fc
  .tuple(designs, fc.oneof(fc.constant(0), between(0, 2 * Math.PI), between(0, 2 * Math.PI)), offsets)
  .chain((args) => fc.constantFrom(1, -1).map((mirror) => placed(...args, mirror)));
