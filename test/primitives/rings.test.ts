import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interiorPoint, ringArea, ringContains } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { coarsePoints } from '../support/lattice-meshes.js';
import { box, isNearOutline, ringHolds, ringOf, trapezoidsOf } from '../support/polygon-oracle.js';

const rings = fc.array(coarsePoints, { maxLength: 9 });

test('ringArea has the sign of the winding, and loses nothing far from the origin', () => {
  const far = box(1e14, 1e14 + 3, -1e14, -1e14 + 0.5);
  expect([far, far.toReversed(), ringOf(0, 0, 4, 0, 1, 1, 0, 4), []].map(ringArea)).toEqual([1.5, -1.5, 4, 0]);
});

test('ringContains is even-odd, and includes the outline', () => {
  fc.assert(
    fc.property(rings, coarsePoints, (ring, point) => {
      expect(ringContains(ring, point)).toBe(isNearOutline([ring], point, 1e-9) || ringHolds(ring, point));
    }),
    { numRuns: 2000 },
  );
});

test('interiorPoint is strictly inside any ring that encloses something', () => {
  fc.assert(
    fc.property(rings, (ring) => {
      const point = interiorPoint(ring);
      const enclosesSome = trapezoidsOf([ring]).some((middle) => ringHolds(ring, middle));
      expect(point && ringHolds(ring, point)).toBe(enclosesSome || null);
    }),
    { numRuns: 300 },
  );
});

test.each([ringArea, ringContains, interiorPoint])('a bad ring is refused by name (%#)', (measure) => {
  expectNavError(() => measure(ringOf(0, 0, NaN, 1), { x: 0, y: 0 }), 'INVALID_ARGUMENT', 'ring[1].x is NaN');
});
