// Over unequal prices a way is first a chain of hops, each across one triangle of the navmesh.
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { nextEdge } from '../../primitives/half-edges.js';
import { walk, walkFromCentroid } from '../places/enter.js';
import { aimAtTriangle, createNearby, gatherNearby } from '../places/nearby.js';
import { priceOf } from './prices.js';
import { priceLeg, type Terrain } from './spans.js';

/** Where a hop ends. `triangle` is the one that it crosses. */
export interface Stop extends Spot {
  /** The half-edge that it lies on, and the share of the way along; -1 for a start, a goal or the end of a link. */
  edge: number;
  share: number;
  /** The link that leads to the next stop, or -1. */
  link: number;
}

export interface HopTerrain extends Terrain {
  /** Triangle -> whether a disc anywhere in it pays just its own price. */
  readonly evenTriangles: Map<number, boolean>;
  /** The work done and not yet reported, in steps. */
  steps: number;
}

const enum Steps {
  PriceLeg = 30,
  Walk = 4,
}

const nearby = /* @__PURE__ */ createNearby();
const near = /* @__PURE__ */ createSpot();
const far = /* @__PURE__ */ createSpot();

export function createStop({ x, y, z, triangle }: Spot): Stop {
  return { x, y, z, triangle, distance: NaN, edge: -1, share: NaN, link: -1 };
}

/** Moves a stop to its share of its edge. */
export function placeStop({ mesh: { vertices, triangles } }: Terrain, stop: Stop): void {
  const a = 2 * triangles[stop.edge];
  const b = 2 * triangles[nextEdge(stop.edge)];
  stop.x = stop.share === 1 ? vertices[b] : vertices[a] + stop.share * (vertices[b] - vertices[a]);
  stop.y = stop.share === 1 ? vertices[b + 1] : vertices[a + 1] + stop.share * (vertices[b + 1] - vertices[a + 1]);
}

/**
 * The cost of a hop across `to.triangle`, or `Infinity` through a gap that is too narrow. It may be too low if it is
 * not below `limit` anyway.
 */
export function priceHop(terrain: HopTerrain, from: Spot, to: Spot, limit: number): number {
  const { mesh, disc, prices } = terrain;
  const cost = priceOf(prices, mesh, to.triangle) * distanceBetween(from, to);
  if (disc.radius === 0 || cost >= limit) return cost;
  near.x = from.x;
  near.y = from.y;
  near.triangle = to.triangle;
  far.x = to.x;
  far.y = to.y;
  if (isPinched(terrain, near, far)) return Infinity;
  if (isEven(terrain, to.triangle)) return cost;
  terrain.steps += Steps.PriceLeg;
  return priceLeg(terrain, near, far);
}

/** Whether the leg passes between walls that are closer than the disc is wide. */
export function isPinched(terrain: HopTerrain, from: Spot, to: Spot): boolean {
  const { mesh, graph, disc } = terrain;
  const { triangle } = from;
  terrain.steps += Steps.Walk;
  from.triangle = walkFromCentroid(mesh, graph, triangle, from);
  const end = walk(graph, from, to, disc);
  from.triangle = triangle;
  return end < 0;
}

function isEven({ mesh, graph, disc, prices, evenTriangles }: HopTerrain, tri: number): boolean {
  let even = evenTriangles.get(tri);
  if (even !== undefined) return even;
  aimAtTriangle(nearby, mesh, tri);
  nearby.reach = disc.radius;
  gatherNearby(nearby, mesh, tri, graph.homes);
  const own = priceOf(prices, mesh, tri);
  even = own >= prices.plain || nearby.wallCount === 0;
  for (let i = 0; i < nearby.triangleCount; i++)
    even &&= priceOf(prices, mesh, nearby.triangles[i]) <= Math.max(own, prices.plain);
  evenTriangles.set(tri, even);
  return even;
}

/** The least share of an edge that keeps a disc off its ends, or a half if it is too short for that. */
export function marginOf({ mesh: { vertices, triangles }, disc }: Terrain, edge: number): number {
  const dx = vertices[2 * triangles[nextEdge(edge)]] - vertices[2 * triangles[edge]];
  const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - vertices[2 * triangles[edge] + 1];
  return Math.min(0.5, disc.radius / Math.sqrt(dx * dx + dy * dy));
}
