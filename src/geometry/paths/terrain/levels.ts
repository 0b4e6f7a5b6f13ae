// A disc pays for what it touches, so its prices change a radius away from the borders. Each price from plain floor up
// is a level: the floor on which all that is dearer counts as wall. Spots here hold triangles of the navmesh.

import { aimCapsule, alongCapsule, createCapsule, leftOfCapsule } from '../../navmesh/capsule.js';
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
const line = /* @__PURE__ */ createCapsule();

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

/**
 * About how much further than the straight line a disc must walk, to clear the corners of this ground that it would
 * graze. `Infinity` if the line passes between walls that are closer than the disc is wide.
 */
export function swerveOf({ graph, disc }: Ground, from: Spot, to: Spot): number {
  if (graph.homes[from.triangle] < 0) return Infinity;
  copySpot(probe, from).triangle = walkFromAnchor(graph, from.triangle, from);
  const passed: number[] = [];
  if (walk(graph, probe, to, disc, passed) < 0) return Infinity;
  aimCapsule(line, from, to);
  let leftward = 0;
  let rightward = 0;
  for (const tri of passed) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const left = leftOfCapsule(line, graph.vertices, graph.triangles[edge]);
      const depth = disc.radius - Math.abs(left);
      if (depth <= 0) continue;
      const before = alongCapsule(line, graph.vertices, graph.triangles[edge]);
      const after = line.length - before;
      if (before <= 0 || after <= 0) continue;
      const extra = Math.sqrt(before * before + depth * depth) + Math.sqrt(after * after + depth * depth) - line.length;
      if (left > 0) rightward = Math.max(rightward, extra);
      else leftward = Math.max(leftward, extra);
    }
  }
  return leftward + rightward;
}

/**
 * Moves a spot, by a radius or two at most, to where the disc fits on the lowest level that it can, from `least` up.
 * Returns that level, or `Infinity` if there is none. Unless it `mayMove`, only the lowest level is tried.
 */
export function nudge(terrain: LevelTerrain, spot: Spot, least: number, mayMove = true): number {
  const { mesh, disc } = terrain;
  for (const ceiling of terrain.ceilings) {
    if (ceiling < least) continue;
    const ground = groundAt(terrain, ceiling);
    enterGraph(mesh, ground.graph, copySpot(probe, spot));
    terrain.steps += Steps.Fit;
    if (fitsAt(ground, probe, false)) return ceiling;
    if (!mayMove) break;
    terrain.steps += Steps.MoveToFit;
    if (!moveToFitOnOwnSide(ground, probe, 2 * disc.radius)) continue;
    const triangle = leaveGraph(mesh, ground.graph, probe);
    copySpot(spot, probe).triangle = triangle;
    return ceiling;
  }
  return Infinity;
}
