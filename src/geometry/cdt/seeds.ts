import { triangleOf } from '../primitives/half-edges.js';
import { addVertex, type Cdt, turn } from './cdt.js';
import { numberFaces, paintFaces } from './faces.js';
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
  const zoneOfFace = new Int32Array(numberFaces(cdt).length).fill(Zone.Plain);
  const regionSeeds = regions.filter((_, i) => i % 4 < 2);
  for (const [seed, face] of findFaces(cdt, regionSeeds).entries()) zoneOfFace[face] = Zone.FirstRegion + seed;
  for (const face of findFaces(cdt, holes)) zoneOfFace[face] = Zone.Removed;
  zoneOfFace[0] = Zone.Removed;
  paintFaces(cdt, zoneOfFace);
}

/** Seed -> the face that holds it. */
function findFaces(cdt: Cdt, seeds: Float64Array): Int32Array {
  const faces = new Int32Array(seeds.length / 2);
  let edge = 0;
  for (const seed of orderInSpace(seeds)) {
    const probe = addVertex(cdt, seeds[2 * seed], seeds[2 * seed + 1]);
    if (turn(cdt, 0, 1, probe) > 0 && turn(cdt, 1, 2, probe) > 0 && turn(cdt, 2, 0, probe) > 0) {
      const place = walkTo(cdt, edge, probe);
      edge = place < 0 ? ~place : place;
      faces[seed] = cdt.zones[triangleOf(edge)];
    }
    cdt.vertexCount--;
  }
  return faces;
}
