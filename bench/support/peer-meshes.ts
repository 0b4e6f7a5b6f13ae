// The peers' meshes of a grid, with exact walls: their default smoothing is faster, but lets most paths cut a wall.
// Grid (x, y) is their (x, 0, z).
import { generateSoloNavMesh as soloNavcat, generateTiledNavMesh as tiledNavcat } from 'navcat/blocks';
import { init } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';

await init();

/** Keeps a quad from spilling into the voxels beside it. */
const INSET = 0.02;
/** 0 crashes recast-navigation and hangs navcat. */
const DETAIL_SAMPLE_DISTANCE = 32;
/** One tile is faster, but holds too few vertices for a map of more cells than this. */
const MAX_SOLO_CELLS = 100_000;
const SPECIAL_SETTINGS = {
  // Its passages vanish at one voxel a cell.
  'maze512-2-5': { voxel: 0.5, tileSize: 32 },
  // The time to mesh a tile grows steeply with its holes.
  'random512-20-0': { tileSize: 16 },
};

/** navcat takes many seconds to build each of these. */
export const TOO_SLOW_FOR_NAVCAT = ['Aurora', 'maze512-2-5', 'random512-20-0'];

/** What the peers are fed, made outside the timing: their input triangles and the voxels that suit the map. */
export function toPeerInput(name, grid) {
  const tileSize = grid.width * grid.height > MAX_SOLO_CELLS ? 64 : 0;
  return { ...quadsOf(grid), voxel: 1, tileSize, ...SPECIAL_SETTINGS[name] };
}

/** A flat quad for each run of cells. Blocked runs and a rim face down; without them the ledge filter eats floor. */
function quadsOf({ width, height, cells }) {
  const isFloor = (x, y) => x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] > 0;
  const positions = [];
  const indices = [];
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const left = x + INSET;
      while (x < width && isFloor(x + 1, y) === isFloor(x, y)) x++;
      const [right, top, bottom] = [x + 1 - INSET, y + INSET, y + 1 - INSET];
      const v = positions.length / 3;
      positions.push(left, 0, top, left, 0, bottom, right, 0, bottom, right, 0, top);
      indices.push(...(isFloor(x, y) ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]).map((corner) => v + corner));
    }
  }
  // A face-down triangle of no size pins the voxels to the cell borders.
  indices.push(...Array(3).fill(positions.length / 3));
  positions.push(-1, 0, -1);
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Call `destroy()` on the result. Query it with `maxNodes: 65535`. */
export function buildRecastMesh({ positions, indices, voxel, tileSize }) {
  const { success, error, navMesh } = (tileSize ? generateTiledNavMesh : generateSoloNavMesh)(positions, indices, {
    cs: voxel,
    ch: 0.25,
    tileSize,
    walkableRadius: 0,
    walkableHeight: 3,
    walkableClimb: 1,
    maxEdgeLen: 0,
    maxSimplificationError: 0.1,
    minRegionArea: 0,
    mergeRegionArea: 0,
    detailSampleDist: DETAIL_SAMPLE_DISTANCE,
  });
  if (!success) throw new Error(error);
  return navMesh;
}

export function buildNavcatMesh({ positions, indices, voxel, tileSize }) {
  return (tileSize ? tiledNavcat : soloNavcat)(
    { positions, indices },
    {
      cellSize: voxel,
      cellHeight: 0.25,
      tileSizeVoxels: tileSize,
      tileSizeWorld: tileSize * voxel,
      walkableRadiusVoxels: 0,
      walkableRadiusWorld: 0,
      walkableClimbVoxels: 1,
      walkableClimbWorld: 0.25,
      walkableHeightVoxels: 3,
      walkableHeightWorld: 0.75,
      walkableSlopeAngleDegrees: 60,
      borderSize: tileSize ? 3 : 0,
      minRegionArea: 0,
      mergeRegionArea: 0,
      maxSimplificationError: 0.1,
      maxEdgeLength: 0,
      maxVerticesPerPoly: 6,
      detailSampleDistance: DETAIL_SAMPLE_DISTANCE * voxel,
      detailSampleMaxError: 0.25,
    },
  ).navMesh;
}
