// Pieces join where their author meant them to, and nowhere else, with no `weld` given.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { navMeshFromConvexPolygons, navMeshFromTriangles } from '../../src/geometry/index.js';
import { buildMap, parseObj, readMap } from '../../src/importers.js';
import { placed } from '../support/levels.js';
import { floorArea } from '../support/mesh-validator.js';
import { slab, surfaceOf } from '../support/surfaces.js';

/** A room, and beyond a gap a hall that meets the middle of its side. */
const roomAndHall = (gap = 0) => surfaceOf([slab(0, 10, 0, 10, 0), slab(10 + gap, 20, 2, 7, 0)]);

function objOf({ positions }, write) {
  const lines = [];
  for (let i = 0; i < positions.length; i += 3) {
    lines.push(`v ${[positions[i], positions[i + 2], positions[i + 1]].map(write).join(' ')}`);
    if (i % 9 === 6) lines.push('f -3 -2 -1');
  }
  return lines.join('\n');
}

const regionsOf = (text) => navMeshFromTriangles(parseObj(text)).regionCount;
const angles = fc.noBias(fc.nat(6283)).map((i) => i / 1000);
const fixed = (decimals) => (value) => value.toFixed(decimals);
const shortest = (value) =>
  [6, 7, 8, 9].map((digits) => +value.toPrecision(digits)).find((short) => Math.fround(short) === value);

test.each([
  ['six decimals', fixed(6), [0, 1000, 5000, -30_000]],
  ['four decimals', fixed(4), [0, 1000]],
  ['two decimals', fixed(2), [0, 1000]],
  ['three decimals, less trailing zeros', (value) => +value.toFixed(3), [0, 1000]],
  ['six digits', (value) => +value.toPrecision(6), [0, 100, 2000]],
  ['an exponent', (value) => value.toExponential(6), [0, 2000]],
  ['the fewest digits of a float32', shortest, [0, 10, 1000, 5000]],
  ['every digit', String, [0, 1000]],
])('an OBJ written with %s is one floor, however it is turned and moved', (_, write, offsets) => {
  const property = fc.property(angles, fc.constantFrom(...offsets), (angle, offset) => {
    const mesh = buildMap(readMap('a.obj', objOf(placed(roomAndHall(), angle, [offset, offset, 0]), write)));
    expect([mesh.regionCount, floorArea(mesh) / 150]).toEqual([1, expect.closeTo(1, 2)]);
  });
  fc.assert(property);
});

test.each([
  [1, 2],
  [0, 20],
])('so is one with %i decimals at nearly every angle, and a gap of one step stays', (decimals, scale) => {
  const scaled = ({ positions }) => ({ positions: positions.map((value) => scale * value) });
  const regionsAt = (angle, gap) =>
    regionsOf(objOf(scaled(placed(roomAndHall(gap), angle, [3.16, 7.31, 0])), fixed(decimals)));
  const split = Array.from({ length: 200 }, (_, i) => i / 32).filter((angle) => regionsAt(angle, 0) > 1);
  expect(split.length).toBeLessThan(4);
  expect(regionsAt(0, 10 ** -decimals / scale)).toBe(2);
});

test('so are float32 numbers in plain arrays, and in rings', () => {
  const property = fc.property(angles, (angle) => {
    const positions = [...placed(roomAndHall(), angle, [1000, -3000, 0]).positions];
    const corner = (i) => ({ x: positions[3 * i], y: positions[3 * i + 1] });
    expect(navMeshFromTriangles({ positions, up: 'z' }).regionCount).toBe(1);
    expect(navMeshFromTriangles({ positions: positions.map((v) => +v.toFixed(6)), up: 'z' }).regionCount).toBe(1);
    expect(navMeshFromConvexPolygons([0, 6].map((i) => [i, i + 1, i + 2, i + 5].map(corner))).regionCount).toBe(1);
  });
  fc.assert(property);
});

test('a gap that was meant stays', () => {
  for (const gap of [1, 0.1, 0.01, 0.001]) {
    for (const write of [String, fixed(6)]) expect(regionsOf(objOf(roomAndHall(gap), write))).toBe(2);
  }
  expect(regionsOf(objOf(roomAndHall(0.1), fixed(1)))).toBe(2);
  fc.assert(
    fc.property(
      angles,
      (angle) => regionsOf(objOf(placed(roomAndHall(0.002), angle, [1000, 1000, 0]), fixed(6))) === 2,
    ),
  );
});

test('so does one in map coordinates, which are too large for float32', () => {
  for (const [gap, offset] of [
    [1, 5e6],
    [0.01, 5_000_000.123],
  ]) {
    const { positions } = surfaceOf([slab(0, 1000, 0, 1000, 0), slab(1000 + gap, 2000, 200, 700, 0)]);
    expect(regionsOf(objOf({ positions: positions.map((value) => value + offset) }, fixed(6)))).toBe(2);
  }
});

test('faces as small as the last decimal stay whole and apart, in either winding', () => {
  const cells = Array.from({ length: 300 }, (_, x) => slab(x, x + 1, x % 2, (x % 2) + 1, 0));
  const text = objOf(surfaceOf(cells), String).replaceAll(
    /f -3 -2 -1(\n(?:v.*\n){3})f -3 -2 -1/g,
    'f -3 -2 -1$1f -1 -2 -3',
  );
  const mesh = navMeshFromTriangles(parseObj(text));
  expect([mesh.regionCount, floorArea(mesh)]).toEqual([300, 300]);
});

test('`weld` overrides the default both ways', () => {
  expect(buildMap(readMap('a.obj', objOf(roomAndHall(0.1), String)), { weld: 0.2 }).regionCount).toBe(1);
  const rounded = readMap('a.obj', objOf(placed(roomAndHall(), 0.5), fixed(2)));
  expect([undefined, 0].map((weld) => buildMap(rounded, { weld }).regionCount)).toEqual([1, 2]);
});
