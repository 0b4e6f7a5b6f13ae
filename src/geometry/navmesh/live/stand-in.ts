// Trying an edit on the mesh itself would renumber its graph and restart paused searches, and so change a simulation.
// It is tried on a stand-in, which is made on first use and then follows the mesh.
import { createPlane } from '../../cdt/plane.js';
import { NavError } from '../../primitives/errors.js';
import { addSlot } from '../../primitives/slot-set.js';
import { placeEnds } from '../links.js';
import { isLive, type NavMesh } from '../mesh.js';
import { copyArrays, liveFromParts, liveFromPlane } from './create.js';
import { restoreMesh, saveMesh } from './save.js';
import { type Live, REACH } from './state.js';

const standIns = /* @__PURE__ */ new WeakMap<NavMesh, { readonly live: Live; version: number }>();

/** A live mesh with the same floor and links. The caller must undo what it does to it. */
export function standInFor(mesh: NavMesh): Live {
  let standIn = standIns.get(mesh);
  if (standIn === undefined) {
    standIn = { live: isLive(mesh) ? liveFromOrigin(mesh as Live) : liveFromFrozen(mesh), version: 0 };
    standIns.set(mesh, standIn);
  }
  if (isLive(mesh) && standIn.version !== mesh.version) {
    restoreMesh(standIn.live, saveMesh(mesh as Live));
    standIn.version = mesh.version;
  }
  return standIn.live;
}

function liveFromOrigin({ site, origin: { plane: first } }: Live): Live {
  const counts = { vertexCount: first.edgeAt.length, triangleCount: first.zones.length };
  const plane = { ...createPlane(site.x, site.y, REACH * site.unit, false), ...first, ...counts };
  Object.assign(plane, copyArrays(plane));
  plane.isIntegral = plane.coords.every(Number.isInteger);
  for (let tri = 0; tri < plane.triangleCount; tri++) addSlot(plane.upkeep.touched, tri);
  return liveFromPlane(site, plane, first);
}

function liveFromFrozen(mesh: NavMesh): Live {
  if (mesh.heights !== null) throw new NavError('UNSUPPORTED', 'The mesh has heights; obstacles go on flat meshes.');
  const live = liveFromParts(mesh);
  live.links = placeEnds(live, mesh.links);
  return live;
}
