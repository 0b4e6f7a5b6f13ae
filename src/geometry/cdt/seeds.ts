import { triangleOf } from '../primitives/half-edges.js';
import { addVertex, type Cdt, freeVertex, turn } from './cdt.js';
import { fillFace } from './faces.js';
import { walkTo } from './insert-point.js';
import { orderInSpace } from './order.js';

export const enum Zone {
  Removed = 0,
  Plain = 1,
  /** Region seed k gives zone `FirstRegion + k`. */
  FirstRegion = 2,
}

/** Gives every triangle its `Zone`. What the frame reaches is removed, like a hole. */
export function plantSeeds(cdt: Cdt, holes: Float64Array, regions: Float64Array): void {
  const claim = (tri: number, zone: number) => {
    if (cdt.zones[tri] === Zone.Plain) fillFace(cdt, tri, zone);
  };
  cdt.zones.fill(Zone.Plain);
  claim(triangleOf(cdt.edgeAt[0]), Zone.Removed);
  for (const tri of locateSeeds(cdt, holes)) claim(tri, Zone.Removed);
  const regionSeeds = regions.filter((_, i) => i % 4 < 2);
  const starts = locateSeeds(cdt, regionSeeds);
  for (let seed = starts.length - 1; seed >= 0; seed--) claim(starts[seed], Zone.FirstRegion + seed);
}

/** Seed -> the triangle that holds it, or one on the frame for a seed outside. */
function locateSeeds(cdt: Cdt, seeds: Float64Array): Int32Array {
  const triangles = new Int32Array(seeds.length / 2).fill(triangleOf(cdt.edgeAt[0]));
  if (seeds.length === 0) return triangles;
  let edge = 0;
  for (const seed of orderInSpace(seeds)) {
    const probe = addVertex(cdt, seeds[2 * seed], seeds[2 * seed + 1]);
    if (turn(cdt, 0, 1, probe) > 0 && turn(cdt, 1, 2, probe) > 0 && turn(cdt, 2, 0, probe) > 0) {
      const place = walkTo(cdt, edge, probe);
      edge = place < 0 ? ~place : place;
      triangles[seed] = triangleOf(edge);
    }
    freeVertex(cdt, probe);
  }
  return triangles;
}
