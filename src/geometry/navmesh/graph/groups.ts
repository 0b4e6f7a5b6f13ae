// A group is a set of triangles joined by edges of at least some width. One forest tells the groups for every width:
// a maximum spanning forest, kept shallow as a union-find with random linking is.
import { triangleOf } from '../../primitives/half-edges.js';
import { scramble } from '../../primitives/random.js';
import type { Floor, GroupForest } from './graph.js';

export function buildGroupForest({ vertices, triangles, twins }: Floor): GroupForest {
  const parents = new Int32Array(twins.length / 3).fill(-1);
  const widthsSq = new Float64Array(parents.length).fill(-1);
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < edge) continue;
    const dx = vertices[2 * triangles[edge]] - vertices[2 * triangles[twins[edge]]];
    const dy = vertices[2 * triangles[edge] + 1] - vertices[2 * triangles[twins[edge]] + 1];
    let widthSq = dx * dx + dy * dy;
    // Hang the lower-ranked top under the other. The narrower link that this displaces is then added in the same way.
    for (let one = triangleOf(edge), other = triangleOf(twins[edge]); other >= 0; ) {
      while (widthsSq[one] >= widthSq) one = parents[one];
      while (widthsSq[other] >= widthSq) other = parents[other];
      if (one === other) break;
      const child = scramble(one) < scramble(other) ? one : other;
      const displacedSq = widthsSq[child];
      one = one + other - child;
      other = parents[child];
      parents[child] = one;
      widthsSq[child] = widthSq;
      widthSq = displacedSq;
    }
  }
  return { parents, widthsSq };
}

/** A number, below that of the slots, shared by all the triangles that `tri` reaches through edges whose square is at least `widthSq`. */
export function groupOf(groups: GroupForest, tri: number, { widthSq }: { widthSq: number }): number {
  const labels = groups.labelsFor?.(widthSq);
  if (labels) return labels[tri];
  const { parents, widthsSq } = groups;
  let top = tri;
  while (widthsSq[top] >= widthSq) top = parents[top];
  return top;
}
