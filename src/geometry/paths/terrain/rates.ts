// The distance still to go times the lowest price is a weak estimate where the goal lies off the roads. Every way to it
// must also pay for the ground round it, out to where cheaper ground begins.
import { addToFlood, beginFlood } from '../../navmesh/flood.js';
import type { Spot } from '../../navmesh/spot.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { createHeap, popHeap, pushHeap } from '../../primitives/heap.js';
import { distSqToTriangle } from '../places/fit-in-triangle.js';
import { priceBehind, priceOf, type Terrain } from './terrain.js';

/** A way of some length costs at least `base + price * length`, by one of its goal's rates or another. */
export interface Rate {
  readonly base: number;
  readonly price: number;
}

export const enum Rates {
  /** Beyond this many triangles, the ground is taken to have the lowest price. */
  MaxTriangles = 96,
}

/** Looks outward from the goal, and adds a rate wherever the lowest price so far falls. */
export function findRates(terrain: Terrain, goal: Spot, least: number): Rate[] {
  const { mesh, flood } = terrain;
  const rates = [{ base: 0, price: priceOf(terrain, goal.triangle) }];
  const heap = createHeap();
  beginFlood(flood, mesh, goal.triangle);
  pushHeap(heap, goal.triangle, 0);
  for (let count = 1, rangeSq = 0; heap.size > 0 && rates[rates.length - 1].price > least; count++) {
    rangeSq = Math.max(rangeSq, heap.keys[0]);
    const tri = popHeap(heap);
    const last = rates[rates.length - 1];
    const price = count < Rates.MaxTriangles ? priceOf(terrain, tri) : least;
    if (price < last.price) rates.push({ base: last.base + (last.price - price) * Math.sqrt(rangeSq), price });
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const next = triangleOf(mesh.twins[edge]);
      if (priceBehind(terrain, edge) === Infinity || !addToFlood(flood, next)) continue;
      pushHeap(heap, next, distSqToTriangle(mesh, next, goal));
    }
  }
  return rates;
}
