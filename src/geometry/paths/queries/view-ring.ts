// The outline of a view, drawn from right to left and cut to its range.
import type { Spot } from '../../navmesh/spot.js';
import type { Point } from '../../primitives/point.js';
import { segmentDistSq } from '../../primitives/segment.js';

export interface View {
  readonly eye: Spot;
  readonly range: number;
  /** A corner this near to the line between its neighbours is no corner. */
  readonly tolerance: number;
  readonly ring: Point[];
}

/** The longest chord of an arc, as a share of the range: just under 3 degrees. */
const MAX_CHORD = 0.05;

/** Adds the stretch of wall from a to b. Whatever of it is out of range becomes an arc. */
export function addStretch(view: View, a: Point, b: Point): void {
  const { eye, range } = view;
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const lengthSq = dx * dx + dy * dy;
  const foot = ((eye.x - a.x) * dx + (eye.y - a.y) * dy) / lengthSq;
  const offset = (eye.x - a.x) * dy - (eye.y - a.y) * dx;
  const halfChord = Math.sqrt(Math.max(0, range * range - (offset * offset) / lengthSq) / lengthSq);
  if (Number.isNaN(halfChord)) return; // rounding has left the stretch no length

  const pointAt = (share: number) => (share >= 1 ? b : share <= 0 ? a : { x: a.x + share * dx, y: a.y + share * dy });
  const entry = pointAt(foot - halfChord);
  const exit = pointAt(foot + halfChord);
  if (entry !== a) addArc(view, a, entry);
  if (entry !== exit && halfChord > 0) {
    addCorner(view, entry.x, entry.y);
    addCorner(view, exit.x, exit.y);
  }
  if (exit !== b) addArc(view, exit, b);
}

export function addCorner({ ring, tolerance }: View, x: number, y: number): void {
  const corner = { x, y };
  while (ring.length >= 2 && isNeedless(ring[ring.length - 2], ring[ring.length - 1], corner, tolerance)) ring.pop();
  ring.push(corner);
}

/** The finished ring, tidied where its ends meet. */
export function closeRing({ ring, tolerance }: View): Point[] {
  while (ring.length >= 3) {
    const last = ring.length - 1;
    if (isNeedless(ring[last - 1], ring[last], ring[0], tolerance)) ring.pop();
    else if (isNeedless(ring[last], ring[0], ring[1], tolerance)) ring.shift();
    else return ring;
  }
  return [];
}

function isNeedless(before: Point, { x, y }: Point, after: Point, tolerance: number): boolean {
  return segmentDistSq(x, y, before.x, before.y, after.x, after.y) <= tolerance * tolerance;
}

/** Adds the arc between the directions of two points, halving it until the chords are short. That needs no sines. */
function addArc(view: View, from: Point, to: Point): void {
  const { eye, range } = view;
  let current = unit(from.x - eye.x, from.y - eye.y);
  const ahead = [unit(to.x - eye.x, to.y - eye.y), current];
  for (let next = ahead.pop(); next; next = ahead.pop()) {
    const dx = next.x - current.x;
    const dy = next.y - current.y;
    if (dx * dx + dy * dy > MAX_CHORD * MAX_CHORD) {
      // Both the sum and the chord's normal point to the middle. Together they do so at any angle up to a half turn.
      ahead.push(next, unit(current.x + next.x + dy, current.y + next.y - dx));
    } else {
      addCorner(view, eye.x + range * next.x, eye.y + range * next.y);
      current = next;
    }
  }
}

function unit(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}
