// The map in a snapshot. Obstacles bring their own code, so that a game with none does not carry it.
import type { CrowdState } from '../../components/world.js';
import { checkSavedMesh, readLinks, restoreMesh, saveMesh, writeLinks } from '../../geometry/navmesh/live/save.js';
import type { Live } from '../../geometry/navmesh/live/state.js';
import { isLive, type LiveMesh } from '../../geometry/navmesh/mesh.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { next, take } from '../../geometry/primitives/reader.js';
import { openMeshCopy } from '../../kernel/mesh-copy.js';
import { listStaleSlots, skipEdits } from '../remesh/stale.js';
import { fingerprintOf } from './fingerprint.js';
import { doublesIn, Part, type Parts, readParts, wordsIn } from './parts.js';
import type { Tables } from './schema.js';

/** What `world.obstacles` adds to a snapshot. */
export interface SavedWithCrowd {
  save(parts: Parts, withMap: boolean): void;
  /** Throws if the snapshot does not suit, and changes nothing. */
  prepareRestore(saved: SavedMap): ObstacleRestore;
}

export interface SavedMap {
  readonly parts: Parts;
  /** The fingerprint of the mesh that was saved on. */
  readonly mesh: number;
  /** The entities that are to be agents. */
  readonly agents: readonly number[];
  readonly idMap: ReadonlyMap<number, number>;
}

export interface ObstacleRestore {
  /** The entities that must exist. */
  readonly eids: readonly number[];
  /** Runs once the agents are the snapshot's, and a live mesh is too. */
  finish(): void;
}

function obstaclesIn({ world }: CrowdState): SavedWithCrowd | undefined {
  const { obstacles } = world as { obstacles?: Partial<SavedWithCrowd> };
  // A game may have its own use for the name.
  return obstacles?.prepareRestore && (obstacles as SavedWithCrowd);
}

export function saveMap(crowd: CrowdState, withMap: boolean): Parts {
  const { mesh } = crowd;
  const parts: Parts = new Map();
  if (isLive(mesh) && mesh.version !== crowd.followed.version) parts.set(Part.Unfollowed, saveUnfollowed(crowd, mesh));
  if (isLive(mesh) && withMap) {
    const { triangles, numbers } = saveMesh(mesh as Live);
    parts.set(Part.MeshTriangles, triangles).set(Part.MeshNumbers, numbers);
  }
  obstaclesIn(crowd)?.save(parts, withMap);
  return parts;
}

/** Throws if the snapshot's map does not suit the world, and changes nothing until `finish`. */
export function prepareMap(
  crowd: CrowdState,
  tables: Tables,
  agents: readonly number[],
  idMap: ReadonlyMap<number, number>,
): ObstacleRestore {
  const parts = readParts(tables);
  const [triangles, numbers] = [parts.get(Part.MeshTriangles), parts.get(Part.MeshNumbers)];
  const savedMesh = triangles && numbers && { triangles: wordsIn(triangles), numbers: doublesIn(numbers) };
  if (savedMesh && !isLive(crowd.mesh)) {
    throw new NavError(
      'INVALID_STATE',
      'The snapshot holds edits to a live mesh; put the crowd on one of the same map.',
    );
  }
  if (savedMesh) checkSavedMesh(crowd.mesh as Live, savedMesh);
  if (!obstaclesIn(crowd) && parts.has(Part.Obstacles) && (savedMesh || parts.has(Part.Base))) {
    throw new NavError('INVALID_STATE', 'The snapshot holds obstacles; call withObstacles before restoreCrowd.');
  }
  const obstacles = obstaclesIn(crowd)?.prepareRestore({ parts, mesh: tables.crowd.mesh[0], agents, idMap });
  const finish = () => {
    if (savedMesh) restoreMesh(crowd.mesh as Live, savedMesh);
    obstacles?.finish();
    const { mesh } = crowd;
    if (!isLive(mesh)) return;
    skipEdits(crowd, mesh);
    crowd.unreported = null;
    const unfollowed = parts.get(Part.Unfollowed);
    if (unfollowed && tables.crowd.mesh[0] === fingerprintOf(mesh))
      restoreUnfollowed(crowd, mesh, doublesIn(unfollowed));
  };
  return { eids: obstacles?.eids ?? [], finish };
}

/** The floor that the crowd still knows, where the mesh has moved on. To follow the edits now would change the run. */
function saveUnfollowed(crowd: CrowdState, live: LiveMesh): Float64Array {
  const copy = openMeshCopy(crowd.mover, live);
  const slots = listStaleSlots(crowd, copy, live);
  const numbers = [slots.length];
  for (const tri of slots) {
    numbers.push(tri, copy.areaTypes[tri]);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const vertex = copy.triangles[edge];
      numbers.push(vertex, copy.twins[edge], copy.vertices[2 * vertex], copy.vertices[2 * vertex + 1]);
    }
  }
  writeLinks(numbers, crowd.followed.links);
  return new Float64Array(numbers);
}

function restoreUnfollowed(crowd: CrowdState, live: LiveMesh, numbers: Float64Array): void {
  const copy = openMeshCopy(crowd.mover, live);
  const reader = { numbers, at: 0 };
  for (let left = next(reader); left > 0; left--) {
    const tri = next(reader);
    copy.areaTypes[tri] = next(reader);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      copy.triangles[edge] = next(reader);
      copy.twins[edge] = next(reader);
      copy.vertices.set(take(reader, 2), 2 * copy.triangles[edge]);
    }
  }
  // No log reaches back this far, so the whole copy will be compared.
  crowd.followed = { version: -Infinity, links: readLinks(reader) };
}
