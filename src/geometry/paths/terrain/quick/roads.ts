// The cheapest way runs exactly along a road's border, where the least swerve would leave an agent beside the road.
import { locateSpot } from '../../../navmesh/locate.js';
import { createSpot } from '../../../navmesh/spot.js';
import { nextEdge, triangleOf } from '../../../primitives/half-edges.js';
import { priceOf } from '../prices.js';
import type { Terrain } from '../spans.js';
import type { Bend } from './sketch.js';

/** An agent turns a radius before its waypoint, so that must be further in. */
const INSET_RADII = 1.25;
/** On a narrow road the inset is halved, down to this. */
const LEAST_INSET_RADII = 0.1;

const probe = /* @__PURE__ */ createSpot();

/** Moves a bend on a road's border into the road, but not past the middle. */
export function stepOntoRoad({ mesh, disc, prices }: Terrain, bend: Bend): void {
  if (bend.edge < 0) return;
  const { vertices, triangles, twins } = mesh;
  const before = priceOf(prices, mesh, triangleOf(bend.edge));
  const beyond = priceOf(prices, mesh, triangleOf(twins[bend.edge]));
  if (before === beyond) return;
  const edge = before < beyond ? bend.edge : twins[bend.edge];
  const dx = vertices[2 * triangles[nextEdge(edge)]] - vertices[2 * triangles[edge]];
  const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - vertices[2 * triangles[edge] + 1];
  const scale = disc.radius / Math.sqrt(dx * dx + dy * dy);
  const isOnRoad = (radii: number) => {
    probe.x = bend.x - radii * scale * dy;
    probe.y = bend.y + radii * scale * dx;
    probe.z = bend.z;
    return locateSpot(mesh, probe) >= 0 && priceOf(prices, mesh, probe.triangle) <= Math.min(before, beyond);
  };
  let inset = INSET_RADII;
  while (inset > LEAST_INSET_RADII && !(isOnRoad(2 * inset) && isOnRoad(inset))) inset /= 2;
  if (inset > LEAST_INSET_RADII) Object.assign(bend, probe);
}
