// A search that runs backward from some goals, and is then asked the way from any start. Over one price it is a tree of
// funnels, and over unequal prices an exploration of the roadmap.
import type { NavMesh } from '../../navmesh/mesh.js';
import { copySpot, createGraphSpot, type Spot } from '../../navmesh/spot.js';
import { plantField } from '../funnel/grow.js';
import { aimAtTargets } from '../funnel/targets.js';
import { createTree, Mode, type Tree } from '../funnel/tree.js';
import { setWalker, type Walker } from '../places/ground.js';
import { clearReach, createTrip, enterStart, moveStart, reachFrom, type Trip } from '../places/trip.js';
import {
  createExploration,
  createLabels,
  type Exploration,
  type Labels,
  plantRoots,
  stopAt,
} from '../terrain/explore.js';
import { createPrices, type Prices, setPrices } from '../terrain/prices.js';
import { FINE, QUICK, roadmapOf } from '../terrain/roadmap.js';
import type { Stop } from '../terrain/stops.js';
import { spend, type Work } from '../work.js';

/** A goal, at the nearest place where the disc fits. */
export interface Source {
  readonly spot: Spot<'graph'>;
  readonly goalIndex: number;
  readonly hasMoved: boolean;
}

export interface Field {
  /** Its start is that of whoever asks, and its targets are the links. */
  readonly trip: Trip;
  readonly prices: Prices;
  readonly tree: Tree;
  readonly labels: Labels;
  sources: Source[];
  /** Null over one price. `roots` are its stops for the sources. */
  exploration: Exploration | null;
  roots: Stop[];
}

const enum Steps {
  Source = 16,
}

export function createField(mesh: NavMesh): Field {
  const trip = createTrip(mesh);
  const [prices, tree, labels] = [createPrices(), createTree(trip), createLabels()];
  return { trip, prices, tree, labels, sources: [], exploration: null, roots: [] };
}

/** With an `aim`, the field grows quickly, and first towards there. With none it grows evenly, and looks closer. */
export function* plant(field: Field, walker: Walker, goals: readonly Spot[], aim: Spot | null): Work {
  const { trip, prices, tree, labels } = field;
  setWalker(trip, walker);
  setPrices(prices, trip.mesh, walker.costs);
  clearReach(trip);
  field.sources = [];
  field.exploration = null;
  trip.isAgent = false;
  for (const [goalIndex, goal] of goals.entries()) {
    if (!enterStart(trip, goal) && !(yield* moveStart(trip))) return;
    field.sources.push({ spot: copySpot(createGraphSpot(), trip.start), goalIndex, hasMoved: trip.startMoved });
    reachFrom(trip, trip.start, true);
    if (spend(trip, Steps.Source)) yield;
  }
  trip.isAgent = true;
  if (aim !== null) enterStart(trip, aim);
  tree.mode = aim === null ? Mode.EvenField : Mode.AimedField;
  tree.lengthPerCost = 1 / prices.least;
  const spots = field.sources.map(({ spot }) => spot);
  if (prices.isUniform) return plantField(tree, spots);

  aimAtTargets(tree);
  const roadmap = roadmapOf(trip, prices, aim === null ? FINE : QUICK);
  const rates = [{ base: 0, price: prices.least }];
  const search = createExploration({ trip, roadmap, labels, aim: tree, rates, tolls: null, ceiling: Infinity });
  field.exploration = search;
  field.roots = spots.map((spot) => stopAt(search, spot));
  yield* plantRoots(search, field.roots);
}
