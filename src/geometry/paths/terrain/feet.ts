// Close to a border, the stops that part it evenly are too far apart. So a stop gets feet of its own there: square to the
// border, and at the angles at which a way from costlier ground joins one along it.
import { distanceBetween } from '../../primitives/between.js';
import type { Point } from '../../primitives/point.js';
import { alongLine, type Curve, curvesOf, pointOnLine, spans } from './curves.js';
import type { Roadmap } from './roadmap.js';
import { priceLeg } from './spans.js';
import { partsOf, placeStop, type Stop } from './stops.js';

/** In spacings of a border's stops: how near an end of the way must be to get feet on it, and how near any other stop. */
const END_REACH = 1.5;
const FORD_REACH = 0.7;
/** Ground that is no costlier than this beside the far side is not worth fording squarely. */
const FORD_PRICE = 1.2;

/**
 * An end of the way gets feet all round. Any other stop gets only those that take it out of costly ground. The foot of a
 * foot gets none, nor does the foot of an ordinary stop.
 */
export function findFeet(roadmap: Roadmap, stop: Stop, borders: readonly number[], isEnd: boolean): Stop[] {
  const { terrain } = roadmap;
  if (stop.inner !== null && (!isEnd || stop.inner.inner !== null)) return [];
  const isFirst = isEnd && stop.inner === null;
  const feet: Stop[] = [];
  const footAt = (curve: Curve, point: Point) => {
    const foot = spans(curve, point, 0) ? placeStop(terrain, point, [curve]) : null;
    if (foot === null) return null;
    foot.inner = stop;
    foot.innerCost = priceLeg(terrain, stop, foot);
    return foot.innerCost < Infinity ? foot : null;
  };
  for (const curve of borders.flatMap((border) => curvesOf(roadmap, border))) {
    if (curve.isArc && (!isFirst || curve.offset === 0)) continue;
    const square = nearestOn(curve, stop);
    const distance = distanceBetween(stop, square);
    if (!(distance > 1e3 * terrain.disc.slack) || !spans(curve, square, 0)) continue;
    const spacing = curve.isArc ? curve.offset : curve.length / partsOf(roadmap, curve);
    const foot = distance < (isFirst ? END_REACH : FORD_REACH) * spacing ? footAt(curve, square) : null;
    if (foot === null) continue;
    const ratio = foot.innerCost / distance / foot.price;
    if (isFirst || ratio > FORD_PRICE) feet.push(foot);
    if (!isFirst || curve.isArc || ratio <= 1.01) continue;
    for (const side of [-1, 1]) {
      const along = alongLine(curve, stop) + (side * distance) / Math.sqrt(ratio * ratio - 1);
      const slanting = footAt(curve, pointOnLine(curve, along));
      if (slanting !== null) feet.push(slanting);
    }
  }
  return feet;
}

function nearestOn(curve: Curve, point: Point): Point {
  if (!curve.isArc) return pointOnLine(curve, alongLine(curve, point));
  const scale = curve.offset / distanceBetween(curve, point);
  return { x: curve.x + scale * (point.x - curve.x), y: curve.y + scale * (point.y - curve.y) };
}
