// A front stands for the ways from a point to all of a portal, as if they ran straight from one source: the place that is
// as far from the portal's ends as the last corner that those ways share. It is exact unless they bend after that corner.
// Fronts are passed by their offsets, since a call would box their numbers.

export const enum Front {
  ToLeft,
  ToRight,
  /** As far as the shared corner. */
  Shared,
  /** Where the source lies: from the left end towards the right, and off the portal. */
  Along,
  Depth,
  /** Of the portal. */
  Width,
  Size,
}

/** Fills in `Along` and `Depth` from the rest. */
export function placeSource(reals: Float64Array, front: number): void {
  const width = reals[front + Front.Width];
  const toLeft = reals[front + Front.ToLeft] - reals[front + Front.Shared];
  const toRight = reals[front + Front.ToRight] - reals[front + Front.Shared];
  const along = ((toLeft - toRight) * (toLeft + toRight) + width * width) / (2 * width);
  reals[front + Front.Along] = along;
  reals[front + Front.Depth] = Math.sqrt(Math.max(0, toLeft * toLeft - along * along));
}

/** Sets `into[at]` to the length of the way between the points of two fronts, on either side of one portal. */
export function meet(near: Float64Array, reals: Float64Array, far: number, into: Float64Array, at: number): void {
  const along = reals[far + Front.Along];
  const depth = reals[far + Front.Depth];
  const across = near[Front.Depth] + depth;
  const crossing = near[Front.Along] * depth + along * near[Front.Depth];
  if (crossing > 0 && crossing < near[Front.Width] * across) {
    const aside = near[Front.Along] - along;
    into[at] = near[Front.Shared] + reals[far + Front.Shared] + Math.sqrt(aside * aside + across * across);
  } else {
    const byLeft = near[Front.ToLeft] + reals[far + Front.ToLeft];
    into[at] = Math.min(byLeft, near[Front.ToRight] + reals[far + Front.ToRight]);
  }
}
