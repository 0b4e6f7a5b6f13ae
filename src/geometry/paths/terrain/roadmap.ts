// The graph that a search over unequal prices runs on: stops, and straight hops between them at their exact cost. It is
// worked out piece by piece as searches ask, and remembered for the next walker of the same size and prices. Every piece
// depends on the floor alone, so no answer shows what was known before.
import type { NavMesh } from '../../navmesh/mesh.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { remember } from '../graphs.js';
import type { Ground } from '../places/ground.js';
import { type Borders, curvesOf } from './curves.js';
import { addCornerToBox, createBox, followEdits } from './edits.js';
import type { Prices } from './prices.js';
import { fanOf, findLineStops, findVertexStops, type Stop } from './stops.js';
import { createTerrain, type Terrain } from './terrain.js';

/** How closely a search looks. */
export interface Detail {
  /** A border as long as it is far from anything else is cut into this many parts. */
  readonly density: number;
  /** In radians: a stop does not look through a narrower gap, but leaves that to the stops beside the gap. */
  readonly leastAngle: number;
  /** How often the bends of the way found are moved. */
  readonly rounds: number;
  /** The distance still to go counts as this much longer. */
  readonly haste: number;
}

export const FINE: Detail = { density: 2, leastAngle: 0.15, rounds: 4, haste: 0 };
export const QUICK: Detail = { density: 0.7, leastAngle: 0.35, rounds: 1, haste: 0.07 };

/** Some stops, and a box that holds the corners and edges which they are made for. */
export interface Group {
  readonly stops: Stop[];
  readonly box: Box;
}

export interface Roadmap extends Borders {
  terrain: Terrain;
  readonly detail: Detail;
  /** Half its id -> the stop. Some may have been dropped by edits. */
  readonly stops: Stop[];
  droppedCount: number;
  /** Half-edge -> the stops at its origin; and for a border, the stops beside it. */
  readonly atVertices: Map<number, Group>;
  readonly atLines: Map<number, Group>;
  /** The end of a link -> its stop. */
  readonly atLinks: Map<number, Stop>;
  lookCount: number;
  /** Of the mesh's edits. */
  version: number;
}

const MAX_ROADMAPS = 32;

const roadmaps = /* @__PURE__ */ new WeakMap<NavMesh, { roadmap: Roadmap }[]>();

export function roadmapOf(ground: Ground, prices: Prices, detail: Detail, disc = ground.disc): Roadmap {
  const { mesh, graph } = ground;
  const matches = ({ roadmap: { terrain, detail: own } }: { roadmap: Roadmap }) =>
    own === detail &&
    terrain.disc.radius === disc.radius &&
    terrain.plain === prices.plain &&
    graph.types.every((type) => terrain.table[type] === (prices.costs?.[type] ?? 1));
  const create = () => createRoadmap(ground, prices, detail, disc);
  const entry = remember(roadmaps, mesh, matches, () => ({ roadmap: create() }), MAX_ROADMAPS);
  if (2 * entry.roadmap.droppedCount > entry.roadmap.stops.length) entry.roadmap = create();
  if (mesh.edits && mesh.edits.version !== entry.roadmap.version) {
    if (followEdits(entry.roadmap, mesh.edits, disc)) entry.roadmap.terrain = createTerrain(ground, prices, disc);
    else entry.roadmap = create();
  }
  return entry.roadmap;
}

export function createRoadmap(ground: Ground, prices: Prices, detail: Detail, disc = ground.disc): Roadmap {
  return {
    terrain: createTerrain(ground, prices, disc),
    curves: new Map(),
    detail,
    stops: [],
    droppedCount: 0,
    atVertices: new Map(),
    atLines: new Map(),
    atLinks: new Map(),
    lookCount: 0,
    version: ground.mesh.edits?.version ?? 0,
  };
}

export function enrol({ stops }: Roadmap, stop: Stop): Stop {
  stop.id = 2 * stops.length;
  stops.push(stop);
  return stop;
}

export function stopsAtVertex(roadmap: Roadmap, corner: number): Stop[] {
  let group = roadmap.atVertices.get(corner);
  if (group === undefined) {
    const fan = fanOf(roadmap.terrain, corner);
    group = addGroup(roadmap, findVertexStops(roadmap, fan), [corner]);
    for (const edge of fan) roadmap.atVertices.set(edge, group);
  }
  return group.stops;
}

export function stopsAtLine(roadmap: Roadmap, border: number): Stop[] {
  let group = roadmap.atLines.get(border);
  if (group === undefined) {
    group = addGroup(roadmap, findLineStops(roadmap, curvesOf(roadmap, border)[0]), [border, nextEdge(border)]);
    roadmap.atLines.set(border, group);
  }
  return group.stops;
}

function addGroup(roadmap: Roadmap, stops: Stop[], corners: readonly number[]): Group {
  const box = createBox();
  for (const corner of corners) addCornerToBox(box, roadmap.terrain.mesh, corner);
  for (const stop of stops) enrol(roadmap, stop);
  return { stops, box };
}
