// Trying an edit on the mesh itself would renumber its graph and restart paused searches, and so change a simulation.
// It is tried on a stand-in, which is made on first use and then follows the mesh.
import { NavError } from '../../primitives/errors.js';
import { placeEnds } from '../links.js';
import { isLive, type NavMesh } from '../mesh.js';
import { liveFromParts } from './create.js';
import { LiveFloor } from './live-floor.js';
import { restoreMesh, saveMesh } from './save.js';
import type { Live } from './state.js';

const standIns = /* @__PURE__ */ new WeakMap<NavMesh, { readonly live: Live; version: number }>();

/** A live mesh with the same floor and links. The caller must undo what it does to it. */
export function standInFor(mesh: NavMesh): Live {
  let standIn = standIns.get(mesh);
  if (standIn === undefined) {
    standIn = { live: isLive(mesh) ? copyLive(mesh as Live) : liveFromFrozen(mesh), version: mesh.edits?.version ?? 0 };
    standIns.set(mesh, standIn);
  }
  if (isLive(mesh) && standIn.version !== mesh.version) {
    restoreMesh(standIn.live, saveMesh(mesh as Live));
    standIn.version = mesh.version;
  }
  return standIn.live;
}

/** Copying the arrays takes a small part of the time that building a graph would. */
function copyLive(live: Live): Live {
  const copies = new Map<unknown, unknown>([[live.origin.plane, live.origin.plane]]);
  const copy = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (Array.isArray(value)) return value.map(copy);
    if (Object.getPrototypeOf(value) !== Object.prototype) return copies.set(value, structuredClone(value)).get(value);
    const fields: Record<string, unknown> = { ...value };
    copies.set(value, fields);
    for (const key of Object.keys(fields)) fields[key] = copy(fields[key]);
    return fields;
  };
  return Object.assign(new LiveFloor(live.site, live.plane, live.origin), copy({ ...live }));
}

function liveFromFrozen(mesh: NavMesh): Live {
  if (mesh.heights !== null) throw new NavError('UNSUPPORTED', 'The mesh has heights; obstacles go on flat meshes.');
  const live = liveFromParts(mesh);
  live.links = placeEnds(live, mesh.links);
  return live;
}
