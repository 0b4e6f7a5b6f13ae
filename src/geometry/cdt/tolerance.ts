/** As a share of the largest coordinate: 16 to 32 of its roundings. */
const OF_MAGNITUDE = 3.6e-15;
/** So that a small map very far from the origin keeps its shape. */
const OF_EXTENT = 1e-4;

/** How far rounding alone can have put any of these x, y pairs from where it was meant to be. */
export function toleranceOf(points: Float64Array): number {
  let magnitude = 0;
  let extent = 0;
  for (let i = 0; i < points.length; i++) {
    magnitude = Math.max(magnitude, Math.abs(points[i]));
    extent = Math.max(extent, Math.abs(points[i] - points[i & 1]));
  }
  return toleranceAt(magnitude, extent);
}

/** The same, from the largest coordinate and the size of what must keep its shape. */
export function toleranceAt(magnitude: number, extent: number): number {
  return Math.min(OF_MAGNITUDE * magnitude, OF_EXTENT * extent);
}
