// A town, made by cutting a plot along ever narrower streets until only blocks are left.
import { type Point, type Polygons, ringArea } from 'bitnav';
import { boxOf, boxRing, circleRing, distance, growBox, pointAlong } from '../shared/points.js';
import { between, type Random } from '../shared/random.js';

const RING_ROAD = 5;
const BLOCK_AREA = 230;
/** Plots larger than this are cut by avenues, which run askew. */
const DISTRICT_AREA = 5000;
const SQUARE_SHARE = 0.09;

export function planTown(width: number, height: number, random: Random): Polygons {
  const bounds = boxOf(0, 0, width, height);
  const plots = [boxRing(growBox(bounds, -RING_ROAD))];
  const holes: Point[][] = [];
  for (let plot = plots.pop(); plot; plot = plots.pop()) {
    if (plot.length < 3) continue;
    const area = Math.abs(ringArea(plot));
    if (area > BLOCK_AREA) plots.push(...cutByStreet(plot, area > DISTRICT_AREA, random));
    else if (area < BLOCK_AREA / 16) continue;
    else if (random() > SQUARE_SHARE) holes.push(plot);
    else holes.push(circleRing(middleOf(plot), Math.sqrt(area) / 5, 10));
  }
  return { perimeters: [boxRing(bounds)], holes };
}

/** Cuts across the plot's longest side. */
function cutByStreet(plot: Point[], isAvenue: boolean, random: Random): Point[][] {
  const sides = plot.map((from, i) => [from, plot[(i + 1) % plot.length]]);
  const [from, to] = sides.reduce((a, b) => (distance(b[0], b[1]) > distance(a[0], a[1]) ? b : a));
  const angle = Math.atan2(to.y - from.y, to.x - from.x) + (isAvenue ? between(random, -0.35, 0.35) : 0);
  const along = ({ x, y }: Point) => x * Math.cos(angle) + y * Math.sin(angle);
  const spread = plot.map(along);
  const [first, last] = [Math.min(...spread), Math.max(...spread)];
  const street = first + (last - first) * between(random, 0.38, 0.62);
  const kerb = isAvenue ? 4 : between(random, 1.8, 2.5);
  return [clip(plot, (point) => along(point) - street - kerb), clip(plot, (point) => street - kerb - along(point))];
}

/** The part of a convex ring where `depth` is positive. */
function clip(ring: Point[], depth: (point: Point) => number): Point[] {
  return ring.flatMap((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const kept = depth(from) > 0 ? [from] : [];
    if (depth(from) > 0 === depth(to) > 0) return kept;
    const share = depth(from) / (depth(from) - depth(to));
    return [...kept, pointAlong(from, to, share)];
  });
}

function middleOf(ring: Point[]): Point {
  const mean = (axis: 'x' | 'y') => ring.reduce((sum, point) => sum + point[axis], 0) / ring.length;
  return { x: mean('x'), y: mean('y') };
}
