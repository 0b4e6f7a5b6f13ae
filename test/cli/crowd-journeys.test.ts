import { expect, test } from 'vitest';
import { planJourneys } from '../../src/cli/crowd-journeys.js';
import { navMeshFromPolygons } from '../../src/geometry/index.js';
import { distance, distanceToSegment, wallsOf } from '../support/floor-oracle.js';
import { box } from '../support/polygon-oracle.js';

test('agents start apart where they fit, and none is sent through a gap too narrow for it', () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 21, 0, 10)], holes: [box(10, 11, 0.9, 10)] });
  const journeys = planJourneys(mesh, 40, 0.5, 1);
  expect(journeys).toHaveLength(40);
  for (const { start, goal } of journeys) {
    expect(Math.min(...wallsOf(mesh).map((wall) => distanceToSegment(start, wall)))).toBeGreaterThanOrEqual(0.5);
    expect(journeys.filter((other) => distance(other.start, start) < 1)).toHaveLength(1);
    expect(distance(start, goal)).toBeGreaterThan(1);
    expect(goal.x < 10.5).toBe(start.x < 10.5);
  }
});
