import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPath, navMeshFromPolygons } from '../../src/geometry/index.js';
import { groupOf } from '../../src/geometry/navmesh/graph/groups.js';
import { graphOf } from '../../src/geometry/paths/graphs.js';
import { adoptPrepared, prepareCosts } from '../../src/geometry/paths/prepared.js';
import {
  cornersOf,
  distance,
  distanceToConvex,
  distanceToSegment,
  ringArea,
  wallsOf,
} from '../support/floor-oracle.js';
import { meshOf } from '../support/lattice-meshes.js';
import { pathMeshes } from '../support/path-maps.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const settings = { numRuns: 40 * Number(process.env.RUNS ?? 1), endOnFailure: true };
const trianglesOf = (graph) => cornersOf({ ...graph, triangleCount: graph.triangles.length / 3 });
const sum = (values) => values.reduce((total, value) => total + value, 0);

test('the graph covers the floor, has all its vertices on walls, and houses every triangle of the mesh', () => {
  const property = fc.property(pathMeshes, (mesh) => {
    const { homes, anchors } = mesh.graph;
    const triangles = trianglesOf(mesh.graph);
    const walls = wallsOf(mesh);
    expect(Math.min(...triangles.map(ringArea))).toBeGreaterThan(0);
    expect(sum(triangles.map(ringArea))).toBeCloseTo(sum(mesh.areas), 9);
    expect(triangles.flat().filter((vertex) => walls.every((wall) => distanceToSegment(vertex, wall) > 1e-12))).toEqual(
      [],
    );
    expect(
      homes.every((home, tri) => distanceToConvex(triangles[home], at(anchors[2 * tri], anchors[2 * tri + 1])) < 1e-12),
    ).toBe(true);
  });
  fc.assert(property, settings);
});

test('the forest gives the groups that a flood over wide edges gives', () => {
  const property = fc.property(pathMeshes, fc.constantFrom(0, 0.6, 1.2, 2.1), ({ graph }, width) => {
    const corners = trianglesOf(graph).flat();
    const labels = Array(corners.length / 3).fill(-1);
    for (const seed of labels.keys()) {
      const queue = [seed];
      for (const tri of queue) {
        if (labels[tri] >= 0) continue;
        labels[tri] = seed;
        for (const edge of [3 * tri, 3 * tri + 1, 3 * tri + 2]) {
          const twin = graph.twins[edge];
          if (twin >= 0 && distance(corners[edge], corners[twin]) >= width) queue.push(Math.floor(twin / 3));
        }
      }
    }
    const groups = labels.map((_, tri) => groupOf(graph.groups, tri, { widthSq: width * width }));
    expect(groups.map((group) => groups.indexOf(group))).toEqual(labels);
  });
  fc.assert(property, settings);
});

test('floor that winds twice round a vertex does not hang a search', () => {
  const rim = Array.from({ length: 10 }, (_, i) =>
    [Math.cos(0.4 * Math.PI * i), Math.sin(0.4 * Math.PI * i)].map((v) => v * (5 + i)),
  );
  const mesh = meshOf(
    [0, 0, ...rim.flat()],
    rim.flatMap((_, i) => [0, 1 + i, 1 + ((i + 1) % 10)]),
  );
  for (const radius of [0, 0.5]) {
    for (const optimal of [false, true])
      expect(findPath(mesh, at(2, 1), at(-2, -1), { radius, optimal }).length).toBeLessThan(20);
  }
});

test('graphs prepared for a clone of the mesh are used as they are', () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 9, 0, 9)], areas: [{ ring: box(4, 5, 0, 8), type: 1 }] });
  const prepared = structuredClone(prepareCosts(structuredClone(mesh), [[1, Infinity]]));
  adoptPrepared(mesh, prepared);
  expect(graphOf(mesh, [2, Infinity])).toBe(prepared[0].graph);
});
