// Every taut string through a run of triangles lies between two of them: the one from the left end of the first portal
// to the left end of the last, and its like on the right (Guibas and Hershberger, 1989). Only their vertices matter.
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import type { Floor } from '../graph/graph.js';

/**
 * `run` has the half-edges by which its triangles are entered, and then the one by which the next is. Each triangle
 * shows one new vertex. Gives those that a funnel needs, as twice the half-edge that shows it, plus 1 if it is on the
 * left. Null if the run winds so much that they alone do not make a strip of triangles.
 */
export function findHourglass({ vertices, triangles, twins }: Floor, run: readonly number[]): number[] | null {
  // Points 0 and 1 are the ends of the first portal, and point i + 2 is shown by triangle i.
  const points = [2 * triangles[run[0]], 2 * triangles[nextEdge(run[0])]];
  const sides = [1, -1];
  for (let i = 0; i + 1 < run.length; i++) {
    points.push(2 * triangles[previousEdge(run[i])]);
    sides.push(twins[nextEdge(run[i])] === run[i + 1] ? 1 : -1);
  }
  const turnOf = (a: number, b: number, c: number) =>
    (vertices[points[b]] - vertices[points[a]]) * (vertices[points[c] + 1] - vertices[points[b] + 1]) -
    (vertices[points[b] + 1] - vertices[points[a] + 1]) * (vertices[points[c]] - vertices[points[b]]);

  const isKept = sides.map(() => false);
  markString(sides, turnOf, 0, isKept);
  markString(sides, turnOf, 1, isKept);

  const shown: number[] = [];
  for (let point = 2, left = 0, right = 1; point < points.length; point++) {
    if (!isKept[point]) continue;
    if (turnOf(left, right, point) <= 0) return null;
    shown.push(2 * run[point - 2] + (sides[point] > 0 ? 1 : 0));
    if (sides[point] > 0) left = point;
    else right = point;
  }
  return shown;
}

/** Marks the taut string from an end of the first portal to the same end of the last. */
function markString(
  sides: readonly number[],
  turnOf: (a: number, b: number, c: number) => number,
  source: number,
  isKept: boolean[],
): void {
  const parents = [source, source];
  const tips = [0, 1];
  let apex = source;
  const hiderOf = (point: number, tip: number, side: number) => {
    let corner = tip;
    while (corner !== apex && side * turnOf(parents[corner], corner, point) <= 0) corner = parents[corner];
    return corner;
  };
  for (let point = 2; point < sides.length; point++) {
    const own = sides[point] > 0 ? 0 : 1;
    let parent = hiderOf(point, tips[own], sides[point]);
    if (parent === apex) parent = apex = hiderOf(point, tips[1 - own], -sides[point]);
    parents.push(parent);
    tips[own] = point;
  }
  for (let point = tips[source]; point !== source; point = parents[point]) isKept[point] = true;
}
