// Save a mesh as a .navmesh file, and load it again.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeNavMesh, encodeNavMesh, findPath, navMeshFromGrid, parseGrid } from 'bitnav/geometry';

const built = navMeshFromGrid(parseGrid('.....\n.###.\n.....'));

const folder = mkdtempSync(join(tmpdir(), 'bitnav-'));
const file = join(folder, 'level.navmesh');
writeFileSync(file, encodeNavMesh(built));
const loaded = decodeNavMesh(readFileSync(file));
rmSync(folder, { recursive: true });

for (const [name, mesh] of Object.entries({ built, loaded })) {
  const { length } = findPath(mesh, { x: 0, y: 0 }, { x: 5, y: 3 });
  console.log(`${name}: ${mesh.triangleCount} triangles, corner to corner ${length.toFixed(3)}`);
}
