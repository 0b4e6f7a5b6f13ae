// The rules by which a way is given up, because another is known to be as good.
import { lagAtEnd } from './disc-length.js';
import { Int, Mode, measuresDisc, Node, Real, type Tree, tollPaidAt } from './tree.js';

/** As shares of a way's length: what the fast search does not bother to save, and what is only rounding. */
const FAST_SLACK = 0.02;
const TIE = 1e-13;
/** A field's errors show in its costs, and add up. */
const FIELD_SLACK = 0.002;
/** On a way shorter than this, the swerves of its last leg alone can cost a disc 3%. Measuring them is slow. */
const CLOSE_RADII = 50;

/** Says whether a portal is worth crossing, and if so records that it was. */
export function admit(tree: Tree, portal: number): boolean {
  const { ints, mode } = tree;
  if (mode === Mode.ShortestForDisc) return true;
  if (mode === Mode.ShortestForPoint && isOvertaken(tree, ints[portal + Int.Apex])) return false;
  const edge = ints[portal + Int.Edge];
  const left = ints[portal + Int.Left];
  const right = ints[portal + Int.Right];
  if (isBeaten(tree, edge, left, right, portal)) return false;
  if (meetsBetter(tree, portal)) return false;
  enlist(tree, portal);
  return true;
}

/** An oncoming way counts too, unless it may have gone through a triangle with a target in it. */
export function meetsBetter(tree: Tree, portal: number): boolean {
  const { ints, trip } = tree;
  const oncoming = trip.graph.twins[ints[portal + Int.Edge]];
  return tree.hasOneGoal && isBeaten(tree, oncoming, ints[portal + Int.Right], ints[portal + Int.Left], portal);
}

/** Records a crossing, for later ways to be compared with. */
export function enlist(tree: Tree, portal: number): void {
  const edge = tree.ints[portal + Int.Edge];
  tree.ints[portal + Int.Rival] = lastToCross(tree, edge);
  tree.crossings[edge] = portal;
}

export function lastToCross({ ints, crossings, end }: Tree, edge: number): number {
  const last = crossings[edge];
  return last < end && ints[last + Int.Edge] === edge && ints[last + Int.Rival] !== Node.Unlisted ? last : Node.None;
}

/**
 * Of two ways from one root, the one that is longer to both ends of a portal is longer to all that lies beyond: it
 * would have to cross the other's funnel to gain.
 */
function isBeaten(tree: Tree, edge: number, left: number, right: number, portal: number): boolean {
  const last = lastToCross(tree, edge);
  if (last === Node.None) return false;
  const { ints, reals, mode } = tree;
  const toLeft = lengthTo(tree, left);
  const toRight = lengthTo(tree, right);
  const slack =
    (mode === Mode.ShortestForPoint ? TIE : mode === Mode.EvenField ? FIELD_SLACK : FAST_SLACK) *
    Math.min(toLeft, toRight);
  const isClose = measuresDisc(tree) && Math.min(toLeft, toRight) < CLOSE_RADII * tree.trip.disc.radius;
  for (let rival = last; rival !== Node.None; rival = ints[rival + Int.Rival]) {
    const extraToll = tollPaidAt(tree, rival) - tollPaidAt(tree, portal);
    const rivalToLeft = lengthTo(tree, ints[rival + Int.Left]) + extraToll;
    const rivalToRight = lengthTo(tree, ints[rival + Int.Right]) + extraToll;
    if (rivalToLeft > toLeft + slack || rivalToRight > toRight + slack) continue;
    if (isClose && Math.max(lagAtEnd(tree, rival, portal, 1), lagAtEnd(tree, rival, portal, -1)) > slack) continue;
    if (tree.rootCount === 1 || rootOf(tree, ints[rival + Int.Apex]) === rootOf(tree, left)) return true;
    // Another root may lie inside the rival's funnel. The rival then wins only if it could walk along the portal too.
    const dx = reals[left + Real.X] - reals[right + Real.X];
    const dy = reals[left + Real.Y] - reals[right + Real.Y];
    if (Math.max(toRight - rivalToLeft, toLeft - rivalToRight) + slack >= Math.sqrt(dx * dx + dy * dy)) return true;
  }
  return false;
}

/** To the end of a portal. A disc's swerves are known as far as the corner before. */
function lengthTo(tree: Tree, end: number): number {
  const { ints, reals } = tree;
  return reals[end + Real.Length] + (measuresDisc(tree) ? reals[ints[end + Int.Parent] + Real.Excess] : 0);
}

function rootOf({ ints }: Tree, node: number): number {
  let root = node;
  while (ints[root + Int.Parent] !== Node.None) root = ints[root + Int.Parent];
  return root;
}

/** Whether a shorter way to this node's vertex is known (Cui, Harabor and Grastien, 2017). */
function isOvertaken({ ints, reals, leaders, trip }: Tree, node: number): boolean {
  const corner = ints[node + Int.Corner];
  if (corner < 0) return false;
  return reals[leaders[trip.graph.triangles[corner]] + Real.Length] < (1 - TIE) * reals[node + Real.Length];
}

/** Makes a node the leader at its vertex, if its way there is the shortest so far. */
export function compete({ ints, reals, leaders, end, trip }: Tree, node: number): void {
  const { triangles } = trip.graph;
  const vertex = triangles[ints[node + Int.Corner]];
  const leader = leaders[vertex];
  const isLed = leader < end && ints[leader + Int.Corner] >= 0 && triangles[ints[leader + Int.Corner]] === vertex;
  if (!isLed || reals[node + Real.Length] < reals[leader + Real.Length]) leaders[vertex] = node;
}
