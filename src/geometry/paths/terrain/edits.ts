// A roadmap follows the edits of a live mesh by forgetting what was worked out near them. This is done when the next
// search asks, so an edit itself costs nothing.
import { type Edit, type EditLog, editsSince } from '../../navmesh/edits.js';
import type { Floor } from '../../navmesh/graph/graph.js';
import { isVacant, type NavMesh } from '../../navmesh/mesh.js';
import type { Box } from '../../primitives/point.js';
import type { Disc } from '../disc.js';
import type { Group, Roadmap } from './roadmap.js';

/** A stop depends on no floor further than this many radii from the corner or edge that it is made for. */
const REACH_RADII = 2.5;

export function createBox(): Box {
  return { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
}

export function addCornerToBox(box: Box, { vertices, triangles }: Floor, corner: number): void {
  const x = vertices[2 * triangles[corner]];
  const y = vertices[2 * triangles[corner] + 1];
  box.minX = Math.min(box.minX, x);
  box.minY = Math.min(box.minY, y);
  box.maxX = Math.max(box.maxX, x);
  box.maxY = Math.max(box.maxY, y);
}

/** Returns false if it is better to start afresh. */
export function followEdits(roadmap: Roadmap, log: EditLog, disc: Disc): boolean {
  const { terrain, stops } = roadmap;
  const edits = editsSince(log, roadmap.version);
  if (edits === null || disc.slack !== terrain.disc.slack) return false;
  const reach = REACH_RADII * disc.radius + 1e3 * disc.slack;
  const changed = edits.map((edit) => boxOfEdit(terrain.mesh, edit));
  const isNear = ({ minX, minY, maxX, maxY }: Box) =>
    changed.some(
      (box) =>
        minX <= box.maxX + reach && maxX >= box.minX - reach && minY <= box.maxY + reach && maxY >= box.minY - reach,
    );

  const dropped = new Set<Group>();
  for (const groups of [roadmap.atVertices, roadmap.atLines]) {
    for (const [edge, group] of groups) if (isNear(group.box) && groups.delete(edge)) dropped.add(group);
  }
  for (const group of dropped) roadmap.droppedCount += group.stops.length;
  // A view's box holds those of all the groups that it sees.
  for (const stop of stops) {
    if (stop.view === null || !isNear(stop.view.box)) continue;
    roadmap.droppedCount += stop.view.feet.length;
    stop.view = null;
  }
  roadmap.droppedCount += roadmap.atLinks.size;
  roadmap.atLinks.clear();
  roadmap.curves.clear();
  roadmap.version = log.version;
  return true;
}

/** The triangles that an edit replaced lay within those that it made, and its box. Later edits cover what they moved. */
function boxOfEdit(mesh: NavMesh, { slots, box }: Edit): Box {
  const whole = { ...box };
  for (const tri of slots) {
    if (tri >= mesh.triangleCount || isVacant(mesh, tri)) continue;
    for (let corner = 3 * tri; corner < 3 * tri + 3; corner++) addCornerToBox(whole, mesh, corner);
  }
  return whole;
}
