import { expect, test } from 'vitest';
import { parsePoly, triangulate } from '../../src/geometry/index.js';
import { expectEmptyCircles } from '../support/mesh-validator.js';
import { describeWithShared, readData } from '../support/shared.js';
import { areaOf, expectSound, pairsOf } from '../support/triangulations.js';

const read = (file) => parsePoly(readData(`triangle/${file}`));

describeWithShared("Triangle's samples", () => {
  const { cases } = JSON.parse(readData('triangle/expected.json'));

  test.each(cases)("$file $switches has Triangle's count and area", ({ file, switches, vertices, triangles, area }) => {
    const result = triangulate(read(file), { keepHull: switches.includes('c') });
    expectSound(result);
    expect([result.vertices.length / 2, result.triangles.length / 3]).toEqual([vertices, triangles]);
    expect(areaOf(result)).toBeCloseTo(area, 7);
  });

  test.each(cases)('$file $switches refines to a conforming mesh of the same area', ({ file, switches, area }) => {
    const result = triangulate(read(file), { keepHull: switches.includes('c'), minAngle: 25, conforming: true });
    expectSound(result);
    if (result.triangles.length < 1500) expectEmptyCircles(result);
    expect(result.status).toBe('complete');
    expect(areaOf(result)).toBeCloseTo(area, 7);
  });

  // With no four points on a circle the triangulation is unique, so it is also the one that Triangle gives.
  test('A.poly gives the same triangles however it is turned', () => {
    const input = read('A.poly');
    const cornerSets = ([a, b, c, d]) => {
      const turn = (flat) => pairsOf(flat).flatMap(([x, y]) => [a * x + b * y, c * x + d * y]);
      const { triangles } = triangulate({ ...input, points: turn(input.points), holes: turn(input.holes) });
      return Array.from({ length: 29 }, (_, tri) => String(triangles.slice(3 * tri, 3 * tri + 3).sort())).sort();
    };
    for (const matrix of [
      [0, 1, 1, 0],
      [-1, 0, 0, 1],
      [0, -1, 1, 0],
      [-1, 0, 0, -1],
    ]) {
      expect(cornerSets(matrix)).toEqual(cornerSets([1, 0, 0, 1]));
    }
  });
});
