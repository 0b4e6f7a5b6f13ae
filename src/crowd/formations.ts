// The shapes of a group, and who goes where in them.
import type { Point } from '../geometry/primitives/point.js';

export interface Member extends Point {
  radius: number;
}

/** From centre to centre, in radii. It leaves room to slip between two that already stand. */
export const FILE_SPACING = 2.8;
const MAX_SWAP_PASSES = 8;
/** In a larger group, each is compared only with this many that follow it. */
const SWAP_WINDOW = 512;

const ahead = (point: Point, facing: Point) => point.x * facing.x + point.y * facing.y;
const leftOf = (point: Point, facing: Point) => point.y * facing.x - point.x * facing.y;

/** Turns an offset whose x is ahead into the map's axes. */
export function turnTo(facing: Point, { x, y }: Point): Point {
  return { x: x * facing.x - y * facing.y, y: x * facing.y + y * facing.x };
}

export function meanOf(points: readonly Point[]): Point {
  const mean = (axis: 'x' | 'y') => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** Each member's offset in ranks of `files`. The small go in front, and otherwise those that are in front now. */
export function formRanks(members: readonly Member[], files: number, facing: Point): Point[] {
  const order = members.map((_, i) => i);
  order.sort((a, b) => members[a].radius - members[b].radius || ahead(members[b], facing) - ahead(members[a], facing));
  const offsets: Point[] = new Array(members.length);
  for (let first = 0, front = 0; first < order.length; first += files) {
    const rank = order
      .slice(first, first + files)
      .sort((a, b) => leftOf(members[a], facing) - leftOf(members[b], facing));
    const widths = rank.map((i) => FILE_SPACING * members[i].radius);
    const depth = widths.reduce((most, width) => Math.max(most, width));
    let edge = -widths.reduce((sum, width) => sum + width) / 2;
    rank.forEach((i, file) => {
      offsets[i] = turnTo(facing, { x: front - depth / 2, y: edge + widths[file] / 2 });
      edge += widths[file];
    });
    front -= depth;
  }
  const middle = meanOf(offsets);
  return offsets.map(({ x, y }) => ({ x: x - middle.x, y: y - middle.y }));
}

/**
 * Swaps the places of members of one size while that lowers the sum of squared distances. Two that walk straight to
 * such places, and take equally long, do not meet (Turpin, Michael and Kumar, *CAPT*, 2014).
 */
export function untangle(members: readonly Member[], places: Point[]): void {
  const walks = Float64Array.from(members.flatMap(({ x, y }, i) => [x, y, places[i].x, places[i].y]));
  for (let pass = 0, isTangled = true; isTangled && pass < MAX_SWAP_PASSES; pass++) {
    isTangled = false;
    for (let i = 0; i < members.length; i++) {
      const end = Math.min(members.length, i + SWAP_WINDOW);
      for (let j = findTangle(walks, i, i + 1, end); j < end; j = findTangle(walks, i, j + 1, end)) {
        if (members[i].radius !== members[j].radius) continue;
        const [mine, theirs] = [places[i], places[j]];
        assign(walks, places, i, theirs);
        assign(walks, places, j, mine);
        isTangled = true;
      }
    }
  }
}

function assign(walks: Float64Array, places: Point[], i: number, place: Point): void {
  places[i] = place;
  walks[4 * i + 2] = place.x;
  walks[4 * i + 3] = place.y;
}

/** The next walk from `first` on that is better swapped with walk `i`, or `end`. A walk is four numbers: from and to. */
function findTangle(walks: Float64Array, i: number, first: number, end: number): number {
  const fromX = walks[4 * i];
  const fromY = walks[4 * i + 1];
  const toX = walks[4 * i + 2];
  const toY = walks[4 * i + 3];
  for (let j = first, at = 4 * first; j < end; j++, at += 4) {
    if ((fromX - walks[at]) * (toX - walks[at + 2]) + (fromY - walks[at + 1]) * (toY - walks[at + 3]) < 0) return j;
  }
  return end;
}
