// The floor as it was round some edits, as a small mesh of its own: an agent under a new obstacle needs the old walls.
import { assembleNavMesh } from '../../geometry/navmesh/assemble.js';
import { trianglesInBox } from '../../geometry/navmesh/box-query.js';
import { isVacant, type NavMesh, RIM } from '../../geometry/navmesh/mesh.js';
import { triangleOf } from '../../geometry/primitives/half-edges.js';
import type { MeshCopy } from '../../kernel/mesh-copy.js';
import type { Border } from './borders.js';

/** A triangle on its own. Its twins are half-edges of the whole mesh. */
export interface LooseTriangle {
  readonly slot: number;
  readonly areaType: number;
  /** x, y for each corner. */
  readonly corners: number[];
  readonly twins: number[];
}

export function takeTriangles(floor: MeshCopy, slots: readonly number[]): LooseTriangle[] {
  const { vertices, triangles, twins, areaTypes } = floor;
  return slots
    .filter((slot) => !isVacant(floor, slot))
    .map((slot) => {
      const loose: LooseTriangle = { slot, areaType: areaTypes[slot], corners: [], twins: [] };
      for (let edge = 3 * slot; edge < 3 * slot + 3; edge++) {
        loose.corners.push(vertices[2 * triangles[edge]], vertices[2 * triangles[edge] + 1]);
        loose.twins.push(twins[edge]);
      }
      return loose;
    });
}

/** The triangles that the edits left alone, within `margin` of some borders. */
export function keptNear(mesh: NavMesh, stale: ReadonlySet<number>, borders: readonly Border[], margin: number) {
  const slots = borders.flatMap(({ from, to }) =>
    trianglesInBox(mesh, {
      minX: Math.min(from.x, to.x) - margin,
      minY: Math.min(from.y, to.y) - margin,
      maxX: Math.max(from.x, to.x) + margin,
      maxY: Math.max(from.y, to.y) + margin,
    }),
  );
  return takeTriangles(
    mesh,
    [...new Set(slots)].filter((slot) => !stale.has(slot)),
  );
}

export function joinTriangles(list: readonly LooseTriangle[]): NavMesh {
  const numbers = new Map(list.map(({ slot }, tri) => [slot, tri]));
  const renumber = (twin: number) => {
    const tri = twin < 0 ? undefined : numbers.get(triangleOf(twin));
    return tri === undefined ? RIM : 3 * tri + (twin % 3);
  };
  const twins = new Int32Array(list.flatMap((loose) => loose.twins.map(renumber)));
  return assembleNavMesh({
    vertices: new Float64Array(list.flatMap(({ corners }) => corners)),
    triangles: Uint32Array.from(twins.keys()),
    twins,
    markers: twins.map((twin) => (twin < 0 ? 1 : 0)),
    areaTypes: Uint8Array.from(list, ({ areaType }) => areaType),
    heights: null,
  });
}
