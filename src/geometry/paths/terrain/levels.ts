// A disc pays for what it touches, so its prices change a radius away from the borders. Each price from plain floor up
// is a level: the floor on which all that is dearer counts as wall. Spots here hold triangles of the navmesh.

import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { graphOf } from '../graphs.js';
import { copySpot, enterGraph, leaveGraph, walk, walkFromAnchor } from '../places/enter.js';
import { fitsAt, type Ground, moveToFitOnOwnSide } from '../places/fit.js';
import type { Prices } from './prices.js';
import type { Terrain } from './spans.js';

export interface LevelTerrain extends Terrain {
  /** The levels on this mesh, lowest first. */
  readonly ceilings: number[];
  /** The levels used so far. A mesh may remember fewer graphs than one search needs. */
  readonly grounds: Map<number, Ground>;
  /** The work done and not yet reported, in steps. */
  steps: number;
}

const enum Steps {
  Fit = 4,
  MoveToFit = 60,
}

const probe = /* @__PURE__ */ createSpot();

export function ceilingsOf({ types }: SearchGraph, { costs, plain }: Prices): number[] {
  const prices = Array.from(types, (type) => costs?.[type] ?? 1);
  return [...new Set([plain, ...prices])].filter((price) => price >= plain && price < Infinity).sort((a, b) => a - b);
}

export function groundAt({ mesh, disc, prices, grounds }: LevelTerrain, ceiling: number): Ground {
  let ground = grounds.get(ceiling);
  if (ground === undefined) {
    ground = { mesh, graph: graphOf(mesh, prices.costs, ceiling), disc };
    grounds.set(ceiling, ground);
  }
  return ground;
}

/** Whether a line on this ground passes between walls that are closer than the disc is wide. */
export function isPinched({ graph, disc }: Ground, from: Spot, to: Spot): boolean {
  if (graph.homes[from.triangle] >= 0) copySpot(probe, from).triangle = walkFromAnchor(graph, from.triangle, from);
  return graph.homes[from.triangle] < 0 || walk(graph, probe, to, disc) < 0;
}

/**
 * Moves a spot, by a radius or two at most, to where the disc fits on the lowest level that it can, from `least` up.
 * Returns that level, or `Infinity` if there is none.
 */
export function nudge(terrain: LevelTerrain, spot: Spot, least: number): number {
  const { mesh, disc } = terrain;
  for (const ceiling of terrain.ceilings) {
    if (ceiling < least) continue;
    const ground = groundAt(terrain, ceiling);
    enterGraph(mesh, ground.graph, copySpot(probe, spot));
    terrain.steps += Steps.Fit;
    if (fitsAt(ground, probe, false)) return ceiling;
    terrain.steps += Steps.MoveToFit;
    if (!moveToFitOnOwnSide(ground, probe, 2 * disc.radius)) continue;
    const triangle = leaveGraph(mesh, ground.graph, probe);
    copySpot(spot, probe).triangle = triangle;
    return ceiling;
  }
  return Infinity;
}
