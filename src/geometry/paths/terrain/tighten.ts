// A way goes round a corner by a few stops. A route names the corner itself and its side, which is shorter, and lets a
// crowd round it abreast. The tighter way may graze something else; the corners beside it then keep their stops.
import { tollBetween } from '../../navmesh/passages/tolls.js';
import { createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { roundRoute } from '../round.js';
import { addCorner, addSpot, createRoute, type Route } from '../route.js';
import { createTangent, solveLeg, turnsBack } from '../tangent.js';
import { spend, type Work } from '../work.js';
import { type Exploration, Steps } from './explore.js';
import { costOfWay, priceOfHop, TIE, type Way } from './relax.js';
import { priceLeg } from './spans.js';

/** Stops `first` to `last` of the way. With a side other than 0 they go round one corner. */
interface Bend {
  readonly first: number;
  readonly last: number;
  side: number;
}

const MAX_ATTEMPTS = 4;

/** The way as a route, with its cost. */
export function* tighten(search: Exploration, way: Way): Work<{ route: Route; cost: number }> {
  const loose = costOfWay(way);
  const bends = findBends(way);
  for (let attempt = 0; attempt < MAX_ATTEMPTS && bends.some(({ side }) => side !== 0); attempt++) {
    const { route, owners } = layOut(search, way, bends);
    if (search.trip.disc.radius === 0) return { route, cost: loose };
    const legs = yield* priceLegs(search, route, way.stops[0]);
    const cost = legs.reduce((sum, leg) => sum + leg.cost, 0);
    if (legs.length === route.count - 1 && cost <= TIE * loose) return { route, cost };
    legs.forEach(({ cost, length }, i) => {
      let highest = 0;
      for (let hop = owners[i].first; hop < owners[i + 1].last; hop++)
        highest = Math.max(highest, priceOfHop(way, hop) || 0);
      if (cost <= TIE * highest * length) return;
      for (const bend of bends) if (bend.first >= owners[i].first && bend.last <= owners[i + 1].last) bend.side = 0;
    });
  }
  for (const bend of bends) bend.side = 0;
  return { route: layOut(search, way, bends).route, cost: loose };
}

function findBends(way: Way): Bend[] {
  const { stops } = way;
  const bends: Bend[] = [];
  for (let first = 0, last = 0; first < stops.length; first = ++last) {
    const { rounds, x, y } = stops[first];
    while (rounds !== null && stops[last + 1]?.rounds === rounds) last++;
    const [before, after] = [stops[first - 1], stops[last + 1]];
    let side = 0;
    if (rounds !== null && before && after) {
      const [inner, next] = [rounds.offset > 0 ? rounds : after, stops[first + 1]];
      const turn = (x - before.x) * (next.y - y) - (y - before.y) * (next.x - x);
      side = Math.sign((x - before.x) * (inner.y - y) - (y - before.y) * (inner.x - x));
      // A way that turns away from the corner, or goes into its ground, does not go round it.
      const passesOutside = Math.max(priceOfHop(way, first - 1), priceOfHop(way, last)) < rounds.level;
      if (side * turn < 0 || !passesOutside) side = 0;
    }
    bends.push({ first, last, side });
  }
  return bends;
}

/** `owners[i]` is the bend that point i of the route belongs to. Corners that the route would not touch are left out. */
function layOut({ trip }: Exploration, { stops }: Way, bends: readonly Bend[]): { route: Route; owners: Bend[] } {
  const route = createRoute();
  const [inward, outward] = [createTangent(), createTangent()];
  const owners: Bend[] = [];
  const add = (bend: Bend, i: number) => {
    const { rounds } = stops[i];
    owners.push(bend);
    if (bend.side !== 0 && rounds !== null) addCorner(route, trip.mesh, rounds.edge, bend.side);
    else addSpot(route, stops[i]);
    const corner = route.count - 2;
    if (corner < 1 || route.side[corner] === 0 || trip.disc.radius === 0) return;
    solveLeg(inward, route, corner - 1, trip.disc);
    solveLeg(outward, route, corner, trip.disc);
    if (!turnsBack(inward, outward, route.side[corner])) return;
    route.count = owners.length = corner;
    add(bend, i);
  };
  for (const bend of bends) {
    for (let i = bend.first; i <= (bend.side === 0 ? bend.last : bend.first); i++) add(bend, i);
  }
  return { route, owners };
}

/** Each leg of the rounded route, with the arc at its end. The list stops after the first that meets a wall. */
function* priceLegs(search: Exploration, route: Route, start: Spot): Work<{ cost: number; length: number }[]> {
  const { trip, roadmap, tolls } = search;
  const firstPoints: number[] = [];
  const points = roundRoute(route, trip.disc, firstPoints);
  const legs: { cost: number; length: number }[] = [];
  let from = start;
  for (let i = 1; i < route.count; i++) {
    const leg = { cost: 0, length: 0 };
    for (const point of points.slice(firstPoints[i], firstPoints[i + 1])) {
      const to = setSpot(createSpot(), point);
      leg.cost += priceLeg(roadmap.terrain, from, to, true) + (tolls ? tollBetween(tolls, from, to) : 0);
      if (trip.flood.wallCount > 0) leg.cost = Infinity;
      if (to.triangle < 0) return [...legs, leg];
      leg.length += distanceBetween(from, to);
      from = to;
      if (spend(trip, Steps.FreshPrice / 2)) yield;
    }
    legs.push(leg);
  }
  return legs;
}
