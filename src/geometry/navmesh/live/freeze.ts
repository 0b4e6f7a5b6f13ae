import { assembleNavMesh } from '../assemble.js';
import { extractParts } from '../builders/parts.js';
import { placeEnds } from '../links.js';
import { copyMesh, type LiveMesh, type NavMesh } from '../mesh.js';
import { checkLive } from './check.js';
import { floorIn } from './covers.js';
import type { Live } from './state.js';

/**
 * A `NavMesh` of the floor and the links as they are now. It takes about half as long as building the map, and numbers
 * the triangles anew.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function freezeMesh(live: LiveMesh): NavMesh {
  checkLive(live);
  return freezeLive(live, { deferGraph: false });
}

export function freezeLive({ plane, covers, markers, links }: Live, options: { deferGraph: boolean }): NavMesh {
  const zones = plane.zones.slice(0, plane.triangleCount).map((zone) => floorIn(covers, zone));
  const parts = extractParts({ ...plane, zones, labels: markers }, (marker) => marker);
  const mesh = assembleNavMesh(parts, options);
  return copyMesh(mesh, placeEnds(mesh, links));
}
