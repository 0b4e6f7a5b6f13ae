// On a spiral a disc may go round one corner several times, which its headings before and after cannot tell. So the
// route gets a point to walk through after each half turn, until less than three quarters of a turn is left.
import { addCorner, addPoint, type Route } from '../route.js';
import { solveLeg } from '../tangent.js';
import { Int, Real, type Tree } from './tree.js';

/** The route's last point is the corner at `node`. `lastPortal` is the last that ends there; `next` is the next node. */
export function addLaps(
  { ints, reals, trip, tangent: arrival }: Tree,
  route: Route,
  node: number,
  lastPortal: number,
  next: number,
): void {
  const corner = route.count - 1;
  const side = route.side[corner];
  const [near, far] = side > 0 ? [Int.Left, Int.Right] : [Int.Right, Int.Left];
  const spokes = [next];
  for (let portal = lastPortal; ints[portal + Int.Edge] >= 0; portal = ints[portal + Int.Previous]) {
    if (ints[portal + near] !== node) break;
    spokes.push(ints[portal + far]);
  }

  // A hand points from the corner at where the disc first touches it, and follows the spokes by quarter turns.
  solveLeg(arrival, route, corner - 1, trip.disc);
  let handX = side * arrival.dy;
  let handY = -side * arrival.dx;
  let quarters = 0;
  for (const spoke of spokes.reverse()) {
    const spokeX = reals[spoke + Real.X] - route.x[corner];
    const spokeY = reals[spoke + Real.Y] - route.y[corner];
    for (; side * (handX * spokeY - handY * spokeX) > 0; quarters++) {
      if (quarters >= 3 && quarters % 2 === 1) {
        const lap = addPoint(route);
        route.x[lap] = route.x[corner] + side * handY * trip.disc.radius;
        route.y[lap] = route.y[corner] - side * handX * trip.disc.radius;
        route.z[lap] = route.z[corner];
        addCorner(route, trip.graph, route.edges[corner], side);
      }
      [handX, handY] = [-side * handY, side * handX];
    }
  }
}
