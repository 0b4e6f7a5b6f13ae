// Where the agents of `bitnav crowd` start, and where they go.
import { createPointSampler, isReachable, locate, type NavMesh, nearestWall, type Point } from '../geometry/index.js';
import { distanceBetween } from '../geometry/primitives/between.js';
import { floorAreaOf } from './info.js';

/** The share of the floor that discs may cover and still have room to pass each other. */
const MAX_COVER = 0.2;
/** From centre to centre, in radii. */
const SPACING = 2.5;
/** After so many draws in a row that find no room, the map counts as full. */
const MAX_MISSES = 2000;

export interface Journey {
  readonly start: Point;
  readonly goal: Point;
}

/**
 * Up to `count` journeys that a disc of `radius` can make. Each goal is another agent's start, so goals too lie apart
 * and clear of the walls.
 */
export function planJourneys(mesh: NavMesh, count: number, radius: number, seed: number): Journey[] {
  if (mesh.triangleCount === 0) return [];
  const wanted = Math.min(count, Math.ceil((MAX_COVER * floorAreaOf(mesh)) / (Math.PI * radius * radius)));
  const draw = createSpacedSampler(mesh, radius, seed);
  const groupsByRegion = Array.from({ length: mesh.regionCount }, (): Point[][] => []);
  const leadsTo = (from: Point, to: Point) => isReachable(mesh, from, to, { radius });
  // A place counts once another can be reached from it.
  for (let paired = 0; paired < wanted; ) {
    const place = draw();
    if (!place) break;
    const groups = groupsByRegion[mesh.regions[locate(mesh, place)]];
    const group = groups.find(([other]) => leadsTo(place, other) && leadsTo(other, place));
    if (group) paired += group.push(place) === 2 ? 2 : 1;
    else groups.push([place]);
  }
  const cycles = groupsByRegion.flat().filter((group) => group.length > 1);
  return cycles
    .flatMap((group) => group.map((start, i) => ({ start, goal: group[(i + 1) % group.length] })))
    .slice(0, wanted);
}

/** Gives random places where the disc fits, each apart from all before, and then null. */
function createSpacedSampler(mesh: NavMesh, radius: number, seed: number): () => Point | null {
  const sample = createPointSampler(mesh, { seed });
  const spacing = SPACING * radius;
  const taken = new Map<string, Point[]>();
  const cellOf = ({ x, y }: Point, dx: number, dy: number) =>
    `${Math.floor(x / spacing) + dx} ${Math.floor(y / spacing) + dy}`;
  const isCrowded = (place: Point) =>
    [-1, 0, 1].some((dx) =>
      [-1, 0, 1].some((dy) =>
        taken.get(cellOf(place, dx, dy))?.some((other) => distanceBetween(place, other) < spacing),
      ),
    );
  return () => {
    for (let misses = 0; misses < MAX_MISSES; misses++) {
      const place = sample();
      if (!place || isCrowded(place) || nearestWall(mesh, place, { range: radius })) continue;
      const cell = cellOf(place, 0, 0);
      taken.set(cell, [...(taken.get(cell) ?? []), place]);
      return place;
    }
    return null;
  };
}
