import { expect, test } from 'vitest';
import {
  createPointSampler,
  hasLineOfSight,
  locate,
  navMeshFromTriangles,
  nearestWall,
  raycast,
  slide,
  visibilityPolygon,
} from '../../src/geometry/index.js';
import { distance, distanceToSegment, sidesOf } from '../support/floor-oracle.js';
import { describeWithShared } from '../support/shared.js';
import { readGlbSurface, readIronHarvestSurface } from '../support/surfaces.js';

describeWithShared('queries on real surfaces', () => {
  test.each(['level.nav', 'yuka-house', 'dive', 'Iron Harvest'])('agree with one another on %s', (name) => {
    const mesh = navMeshFromTriangles(name === 'Iron Harvest' ? readIronHarvestSurface() : readGlbSurface(name));
    const draw = createPointSampler(mesh);
    for (let i = 0; i < 300; i++) {
      const [from, to] = [draw(), draw()];
      const { status, point } = raycast(mesh, from, to);
      expect([hasLineOfSight(mesh, from, point), hasLineOfSight(mesh, point, from)]).toEqual([true, true]);
      expect(mesh.regions[locate(mesh, slide(mesh, from, to))]).toBe(mesh.regions[locate(mesh, from)]);

      const clearance = nearestWall(mesh, from).distance;
      const fits = [1, 1.001].map((share) => hasLineOfSight(mesh, from, from, { radius: share * clearance }));
      expect(fits).toEqual([true, false]);
      expect(nearestWall(mesh, slide(mesh, from, to, { radius: clearance })).distance).toBeGreaterThan(
        clearance - 1e-9,
      );
      if (status === 'clear') continue;

      expect(distance(from, point)).toBeGreaterThan(clearance - 1e-9);
      const outline = sidesOf(visibilityPolygon(mesh, from));
      expect(Math.min(...outline.map((side) => distanceToSegment(point, side)))).toBeLessThan(1e-9);
    }
  });
});
