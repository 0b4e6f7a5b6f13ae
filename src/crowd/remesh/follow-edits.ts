import { isAdmitted, Mode } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { editsSince } from '../../geometry/navmesh/edits.js';
import { isLive, isVacant, type LiveMesh, type NavMesh } from '../../geometry/navmesh/mesh.js';
import { triangleOf } from '../../geometry/primitives/half-edges.js';
import { type Box, EVERYWHERE } from '../../geometry/primitives/point.js';
import { copyTriangles, type MeshCopy, openMeshCopy } from '../../kernel/mesh-copy.js';
import { rowOf } from '../../kernel/mover.js';
import { ASLEEP } from '../../systems/planner/footing.js';
import { applyChange, type MeshSwap } from './apply.js';
import { distanceToBox } from './borders.js';
import { type Change, compareBorders, listBorders } from './compare.js';
import { isNearChange, KNOWN_RADII } from './footing.js';
import { joinTriangles, keptNear, takeTriangles } from './former-floor.js';
import { listAround } from './shortlists.js';
import { listStaleSlots, noteFollowed } from './stale.js';

/** Lets the crowd take in the edits made to its live mesh. Returns null if there have been none. */
export function followEdits(crowd: CrowdState): MeshSwap | null {
  const { mesh, followed } = crowd;
  if (!isLive(mesh) || mesh.version === followed.version) return null;
  const copy = openMeshCopy(crowd.mover, mesh);
  const slots = listStaleSlots(crowd, copy, mesh);
  const stale = new Set(slots);
  const change = describeEdits(crowd, copy, mesh, stale);
  const cut = unite(boxRound(copy, slots), boxRound(mesh, slots));
  copyTriangles(copy, mesh, slots);
  const unsettled = listUnsettled(crowd, mesh, change, stale, cut);
  noteFollowed(crowd);
  const swap = applyChange(crowd, change, unsettled);
  crowd.unreported ??= { rerouted: 0, displaced: 0 };
  crowd.unreported.rerouted += swap.rerouted;
  crowd.unreported.displaced += swap.displaced;
  return swap;
}

function describeEdits({ followed }: CrowdState, copy: MeshCopy, live: LiveMesh, stale: Set<number>): Change {
  // A triangle that is as it was may have another type beside it now.
  const slots = new Set(stale);
  for (const tri of stale) {
    if (copy.areaTypes[tri] === live.areaTypes[tri]) continue;
    for (const twin of live.twins.subarray(3 * tri, 3 * tri + 3)) if (twin >= 0) slots.add(triangleOf(twin));
  }
  const borders = compareBorders(listBorders(copy, slots), listBorders(live, slots), live.tolerance);
  const former = takeTriangles(copy, [...stale]);
  let patch: { margin: number; mesh: NavMesh } | undefined;
  const oldFloor = (margin: number) => {
    if (!patch || patch.margin < margin) {
      patch = { margin, mesh: joinTriangles(former.concat(keptNear(live, stale, borders.added.borders, margin))) };
    }
    return patch.mesh;
  };
  return { ...borders, oldLinks: followed.links, oldFloor };
}

/** The agents whose triangle or walls may have changed, in order of id. */
function listUnsettled(crowd: CrowdState, live: LiveMesh, change: Change, stale: ReadonlySet<number>, cut: Box) {
  const { agents, mover, followed } = crowd;
  const edited = editsSince(live.edits, followed.version)?.reduce((all, { box }) => unite(all, box), cut);
  return listAround(crowd, edited ?? EVERYWHERE, KNOWN_RADII).filter((id) => {
    if (!isAdmitted(agents, id) || agents.mode[id] === Mode.Crossing) return false;
    const row = rowOf(mover, id);
    // To try a sleeper in vain changes nothing, so here alone the log may have a say.
    if (row.triangle === ASLEEP) return true;
    if (row.triangle < 0) return distanceToBox(cut, row.x, row.y) <= row.radius;
    return stale.has(row.triangle) || isNearChange(row, change);
  });
}

/** The box round some triangles, which is inside out if all are vacant. */
function boxRound(floor: MeshCopy, slots: readonly number[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const tri of slots) {
    if (isVacant(floor, tri)) continue;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const at = 2 * floor.triangles[edge];
      box.minX = Math.min(box.minX, floor.vertices[at]);
      box.maxX = Math.max(box.maxX, floor.vertices[at]);
      box.minY = Math.min(box.minY, floor.vertices[at + 1]);
      box.maxY = Math.max(box.maxY, floor.vertices[at + 1]);
    }
  }
  return box;
}

function unite(one: Box, other: Box): Box {
  return {
    minX: Math.min(one.minX, other.minX),
    minY: Math.min(one.minY, other.minY),
    maxX: Math.max(one.maxX, other.maxX),
    maxY: Math.max(one.maxY, other.maxY),
  };
}
