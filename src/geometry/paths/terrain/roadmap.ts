// The graph that a search over unequal prices runs on: stops, and straight hops between them at their exact cost. It is
// worked out piece by piece as searches ask, and remembered for the next walker of the same size and prices. Every piece
// depends on the floor alone, so no answer shows what was known before.
import type { NavMesh } from '../../navmesh/mesh.js';
import { remember } from '../graphs.js';
import type { Ground } from '../places/ground.js';
import { type Borders, curvesOf } from './curves.js';
import type { Prices } from './prices.js';
import { fanOf, findLineStops, findVertexStops, type Stop } from './stops.js';
import { createTerrain } from './terrain.js';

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

export interface Roadmap extends Borders {
  readonly detail: Detail;
  /** Half its id -> the stop. */
  readonly stops: Stop[];
  /** Half-edge -> the stops at its origin; and for a border, the stops beside it. */
  readonly atVertices: Map<number, Stop[]>;
  readonly atLines: Map<number, Stop[]>;
  /** The end of a link -> its stop. */
  readonly atLinks: Map<number, Stop>;
  lookCount: number;
}

/** An edit gives a live mesh a new owner, and so leaves its roadmaps behind. */
const owners = /* @__PURE__ */ new WeakMap<NavMesh, { version: number }>();
const roadmaps = /* @__PURE__ */ new WeakMap<object, Roadmap[]>();

export function roadmapOf(ground: Ground, prices: Prices, detail: Detail): Roadmap {
  const { mesh, graph, disc } = ground;
  const version = mesh.edits?.version ?? 0;
  let owner = owners.get(mesh);
  if (owner?.version !== version) owner = { version };
  owners.set(mesh, owner);
  const matches = ({ terrain, detail: own }: Roadmap) =>
    own === detail &&
    terrain.disc.radius === disc.radius &&
    terrain.plain === prices.plain &&
    graph.types.every((type) => terrain.table[type] === (prices.costs?.[type] ?? 1));
  return remember(roadmaps, owner, matches, () => ({
    terrain: createTerrain(ground, prices),
    curves: new Map(),
    detail,
    stops: [],
    atVertices: new Map(),
    atLines: new Map(),
    atLinks: new Map(),
    lookCount: 0,
  }));
}

export function enrol({ stops }: Roadmap, stop: Stop): Stop {
  stop.id = 2 * stops.length;
  stops.push(stop);
  return stop;
}

export function stopsAtVertex(roadmap: Roadmap, corner: number): Stop[] {
  let stops = roadmap.atVertices.get(corner);
  if (stops === undefined) {
    const fan = fanOf(roadmap.terrain, corner);
    stops = findVertexStops(roadmap, fan).map((stop) => enrol(roadmap, stop));
    for (const edge of fan) roadmap.atVertices.set(edge, stops);
  }
  return stops;
}

export function stopsAtLine(roadmap: Roadmap, border: number): Stop[] {
  let stops = roadmap.atLines.get(border);
  if (stops === undefined) {
    stops = findLineStops(roadmap, curvesOf(roadmap, border)[0]).map((stop) => enrol(roadmap, stop));
    roadmap.atLines.set(border, stops);
  }
  return stops;
}
