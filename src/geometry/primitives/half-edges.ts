// Triangle t owns half-edges 3t, 3t + 1 and 3t + 2. Half-edge e leaves vertex triangles[e], with its triangle on
// the left (left as seen with y up: the side where the cross product is positive).

export function triangleOf(edge: number): number {
  return (edge / 3) | 0;
}

// These two have no branch, since a processor cannot predict which side of a triangle comes next.

export function nextEdge(edge: number): number {
  return edge + 1 - 3 * ((edge % 3) >> 1);
}

export function previousEdge(edge: number): number {
  return edge - 1 + 3 * ((2 - (edge % 3)) >> 1);
}
