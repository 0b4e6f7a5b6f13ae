import { pushHeap } from '../../primitives/heap.js';
import { findParent, Int, Mode, measuresDisc, Real, type Tree, tollPaidAt } from './tree.js';

/** The fast search counts the distance still to go as this much longer, which spares it most near ties. */
export const HASTE = 0.1;
/** A disc's shortest way is promised to 1%, which leaves room for a little of the same. */
const DISC_HASTE = 0.003;

/** Queues a portal by a bound on the length of any way through it to a goal. */
export function queuePortal(tree: Tree, portal: number): void {
  const { ints, reals, goalX, goalY, mode } = tree;
  const left = ints[portal + Int.Left];
  const right = ints[portal + Int.Right];
  const apex = ints[portal + Int.Apex];
  const spanX = reals[right + Real.X] - reals[left + Real.X];
  const spanY = reals[right + Real.Y] - reals[left + Real.Y];
  const spanSq = spanX * spanX + spanY * spanY;
  const toX = goalX - reals[left + Real.X];
  const toY = goalY - reals[left + Real.Y];
  // A goal behind the portal is as far as its mirror image beyond it.
  const behind = (2 * Math.max(0, spanY * toX - spanX * toY)) / spanSq;
  const x = goalX - behind * spanY;
  const y = goalY + behind * spanX;
  const parent = findParent(tree, portal, x, y);
  const dx = x - reals[parent + Real.X];
  const dy = y - reals[parent + Real.Y];
  let bound = reals[parent + Real.Length] + Math.sqrt(dx * dx + dy * dy);

  if (tree.goalRadius > 0 || tree.shortcut < Infinity) {
    const byEnds = (reals[left + Real.Length] + reals[right + Real.Length] - Math.sqrt(spanSq)) / 2;
    const toPortal = Math.max(reals[apex + Real.Length], byEnds);
    bound = Math.max(toPortal, Math.min(bound - tree.goalRadius, toPortal + tree.shortcut));
  } else if (mode !== Mode.ShortestForPoint) {
    const share = Math.max(0, Math.min(1, (toX * spanX + toY * spanY) / spanSq));
    const restX = toX - share * spanX;
    const restY = toY - share * spanY;
    bound += (mode === Mode.ShortestForDisc ? DISC_HASTE : HASTE) * Math.sqrt(restX * restX + restY * restY);
  }
  if (measuresDisc(tree)) bound += reals[apex + Real.Excess];
  pushHeap(tree.heap, portal, bound + tollPaidAt(tree, portal));
}
