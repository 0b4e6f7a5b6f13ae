// Build a mesh from a Tiled level, draw it, and find a path across it.
import { readFileSync } from 'node:fs';
import { areaTypeAt, findPath, navMeshFromPolygons } from 'bitnav/geometry';
import { parseTiled } from 'bitnav/importers';

const TILE = 16;
const WATER = 1;
const folder = new URL('../testdata/tiled/', import.meta.url);

const polygons = parseTiled(readFileSync(new URL('dungeon.tmx', folder)), {
  layers: ['Walls', 'Obstacles'],
  shapes: 'Props',
  areas: { Water: WATER },
  files: (name) => readFileSync(new URL(name, folder)),
});
const mesh = navMeshFromPolygons(polygons);

for (let y = TILE / 2; y < 14 * TILE; y += TILE) {
  const types = Array.from({ length: 20 }, (_, column) => areaTypeAt(mesh, { x: (column + 0.5) * TILE, y }));
  console.log(types.map((type) => (type === null ? '#' : type === WATER ? '~' : '.')).join(''));
}
const { status, length } = findPath(mesh, { x: 24, y: 24 }, { x: 296, y: 200 }, { radius: 5 });
console.log(`Corner to corner: ${status}, ${length.toFixed(0)} pixels`);
