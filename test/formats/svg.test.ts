import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { navMeshFromPolygons, navMeshToSvg } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { emptyMesh } from '../support/lattice-meshes.js';
import { box, ringOf } from '../support/polygon-oracle.js';

/** At `size` 100, one unit is one pixel inside a margin of 2. */
const room = (shift = 0) => navMeshFromPolygons({ perimeters: [box(shift, shift + 96, 0, 48)] });
const layersOf = (svg) =>
  Object.fromEntries(
    parseXml(svg)
      .root.children.filter((child) => child.attributes?.class)
      .map((child) => [child.attributes.class, child]),
  );

test('each edge is drawn once, wherever the map lies', () => {
  const svg = navMeshToSvg(room(), { size: 100 });
  const { walls, edges } = layersOf(svg);
  expect(walls.attributes.d.split('M').slice(1).sort()).toEqual(['2 2 98 2', '2 50 2 2', '98 2 98 50', '98 50 2 50']);
  expect(edges.attributes.d.split('M')).toHaveLength(2);
  expect(navMeshToSvg(room(1e9), { size: 100 })).toBe(svg);
});

test('paths, trails and discs lie over the mesh, either way up', () => {
  const options = {
    size: 100,
    paths: [ringOf(0, 0, 10, 8)],
    trails: [ringOf(1, 1, 2, 2)],
    discs: [{ x: 8, y: 8, radius: 3 }],
  };
  expect(Object.keys(layersOf(navMeshToSvg(room(), options)))).toEqual([
    'floor area-0',
    'edges',
    'walls',
    'trails',
    'discs',
    'path',
  ]);
  expect(navMeshToSvg(room(), options)).toContain('<circle cx="10" cy="10" r="3"/>');
  expect(navMeshToSvg(room(), { ...options, yUp: true })).toContain('<path d="M2 50 12 42"/>');
});

test('an empty mesh is a blank picture, and no text gets into one', () => {
  expect(layersOf(navMeshToSvg(emptyMesh()))).toEqual({});
  const discs = [{ x: 0, y: 0, radius: '"/><script>' }];
  expectNavError(() => navMeshToSvg(room(), { discs }), 'INVALID_ARGUMENT', 'options.discs[0].radius');
});
