// An edge has a few slots, each for the best way to one part of it. A way takes the best place in its slot, so thin
// areas are met squarely.

import { nextEdge } from '../../../primitives/half-edges.js';
import { listOf } from '../../../primitives/lists.js';
import { priceOf } from '../prices.js';
import { createStop } from './hops.js';
import { placeDisc } from './places.js';
import { type Exploration, tryHop, type Visit } from './visits.js';

const enum Slot {
  // A radius from each end.
  First,
  Last,
  // On each end, for a disc that goes from road to road where they touch at a vertex.
  FirstVertex,
  LastVertex,
  // Square to the goal, since dear ground round it is best entered there.
  Foot,
  // Equal parts of what lies between the first and the last.
  Inner,
}

const MAX_INNER_SLOTS = 6;

/** Slot -> the share of the way along the edge, or NaN if the slot is not used. */
const shares = /* @__PURE__ */ new Float64Array(Slot.Inner + MAX_INNER_SLOTS);

/** Hops across `tri` to each slot of an edge, which is named by its lower half-edge. */
export function hopToEdge(search: Exploration, visit: Visit, tri: number, edge: number): void {
  const { terrain } = search;
  const { vertices, triangles } = terrain.mesh;
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  const point = createStop(visit.stop, false);
  point.triangle = tri;
  const aim = { stop: point, tri, edge, target: undefined, slots: listOf(search.slots, edge) };
  const slotCount = chooseShares(search, visit, tri, edge);
  for (let slot = 0; slot < slotCount; slot++) {
    const share = shares[slot];
    if (Number.isNaN(share) || aim.slots[slot]?.bound < 0) continue;
    point.x = share === 1 ? vertices[b] : vertices[a] + share * (vertices[b] - vertices[a]);
    point.y = share === 1 ? vertices[b + 1] : vertices[a + 1] + share * (vertices[b + 1] - vertices[a + 1]);
    const place = terrain.disc.radius > 0 ? placeDisc(terrain, search.places, point, edge, share) : point;
    if (place === null) continue;
    aim.stop = place;
    tryHop(search, visit, aim, slot);
  }
  terrain.steps += 4;
}

/** Fills `shares`, and returns how many slots the edge has. */
function chooseShares({ terrain, goal, spacing }: Exploration, { stop }: Visit, tri: number, edge: number): number {
  const { mesh, disc, prices } = terrain;
  const { vertices, triangles } = mesh;
  const ax = vertices[2 * triangles[edge]];
  const ay = vertices[2 * triangles[edge] + 1];
  const dx = vertices[2 * triangles[nextEdge(edge)]] - ax;
  const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - ay;
  const length = Math.sqrt(dx * dx + dy * dy);
  const margin = Math.min(0.5, disc.radius / length);
  const foot = ((goal.x - ax) * dx + (goal.y - ay) * dy) / (length * length);
  const usesVertices = margin > 0 && prices.least < prices.plain;
  shares[Slot.First] = margin;
  shares[Slot.Last] = margin < 0.5 ? 1 - margin : NaN;
  shares[Slot.FirstVertex] = usesVertices ? 0 : NaN;
  shares[Slot.LastVertex] = usesVertices ? 1 : NaN;
  shares[Slot.Foot] = foot > margin && foot < 1 - margin ? foot : NaN;

  // The ideal place is where a ray towards the goal would cross if Snell's law bent it from this price to the least.
  const goalX = goal.x - stop.x;
  const goalY = goal.y - stop.y;
  const goalCos = (goalX * dx + goalY * dy) / (length * Math.sqrt(goalX * goalX + goalY * goalY)) || 0;
  const sin = (0.999 * goalCos * prices.least) / priceOf(prices, mesh, tri);
  const along = (stop.x - ax) * dx + (stop.y - ay) * dy;
  const across = (stop.y - ay) * dx - (stop.x - ax) * dy;
  const exact = (along + (Math.abs(across) * sin) / Math.sqrt(1 - sin * sin)) / (length * length);
  // A disc's places are whole radii apart, so that they can be used again.
  const ideal = margin > 0 ? margin * Math.round(exact / margin) : exact;
  const innerCount = margin < 0.5 ? Math.min(MAX_INNER_SLOTS, Math.floor(length / spacing)) : 0;
  const width = (1 - 2 * margin) / innerCount;
  for (let i = 0; i < innerCount; i++) {
    shares[Slot.Inner + i] = Math.max(margin + i * width, Math.min(margin + (i + 1) * width, ideal));
  }
  return Slot.Inner + innerCount;
}
