import type { LiveMesh } from 'bitnav';
import { type Control, stat, stats } from '../shell/controls.js';

export function liveMeshStats(live: () => LiveMesh): Control {
  // A live mesh counts its slots, and those with no floor have no area.
  const countTriangles = () => live().areas.reduce((count, area) => count + (area > 0 ? 1 : 0), 0);
  return stats(
    stat('Edits', () => live().version),
    stat('Triangles', countTriangles),
  );
}
