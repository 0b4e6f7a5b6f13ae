import { isAdmitted, Mode } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { editsSince } from '../../geometry/navmesh/edits.js';
import { isLive, type LiveMesh, type NavMesh } from '../../geometry/navmesh/mesh.js';
import { triangleOf } from '../../geometry/primitives/half-edges.js';
import { copyTriangles, type MeshCopy, openMeshCopy } from '../../kernel/mesh-copy.js';
import { rowAt } from '../../kernel/mover.js';
import { ASLEEP } from '../../systems/planner/footing.js';
import { applyChange, type MeshSwap } from './apply.js';
import { distanceToBox } from './borders.js';
import { type Change, compareBorders, listBorders } from './compare.js';
import { isNearChange } from './footing.js';
import { joinTriangles, keptNear, takeTriangles } from './former-floor.js';
import { listStaleSlots, noteFollowed } from './stale.js';

/** Lets the crowd take in the edits made to its live mesh. Returns null if there have been none. */
export function followEdits(crowd: CrowdState): MeshSwap | null {
  const { mesh, followed } = crowd;
  if (!isLive(mesh) || mesh.version === followed.version) return null;
  const copy = openMeshCopy(crowd.mover, mesh);
  const slots = listStaleSlots(crowd, copy, mesh);
  const stale = new Set(slots);
  const change = describeEdits(crowd, copy, mesh, stale);
  copyTriangles(copy, mesh, slots);
  const unsettled = listUnsettled(crowd, mesh, change, stale);
  noteFollowed(crowd);
  return applyChange(crowd, change, unsettled);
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
function listUnsettled(crowd: CrowdState, live: LiveMesh, change: Change, stale: ReadonlySet<number>): number[] {
  const { agents, mover, followed } = crowd;
  const edits = editsSince(live.edits, followed.version);
  const mayWake = (x: number, y: number) =>
    edits?.some(({ box }) => distanceToBox(box, x, y) <= live.tolerance) ?? true;
  // Most agents are told apart from the stale slots by this alone.
  const hints = new Uint8Array(4096);
  for (const tri of stale) hints[tri & 4095] = 1;
  const unsettled: number[] = [];
  for (let index = 0, count = mover.settings.rowCount; index < count; index++) {
    const row = rowAt(mover, index);
    const { triangle, id } = row;
    const isUnsettled =
      triangle === ASLEEP
        ? mayWake(row.x, row.y)
        : triangle < 0 || (hints[triangle & 4095] === 1 && stale.has(triangle)) || isNearChange(row, change);
    if (isUnsettled && isAdmitted(agents, id) && agents.mode[id] !== Mode.Crossing) unsettled.push(id);
  }
  return unsettled.sort((one, other) => one - other);
}
