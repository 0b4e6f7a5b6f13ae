// The hot loop: from a node, across a triangle, to the slots of its edges.
import { nextEdge, triangleOf } from '../../../primitives/half-edges.js';
import { pushHeap } from '../../../primitives/heap.js';
import { restFrom } from '../../funnel/targets.js';
import type { PricedSearch } from '../connect.js';
import { priceOf } from '../prices.js';
import { addNode, holderOf, Int, Node, type Nodes, Real, Slots } from './nodes.js';

export interface QuickSearch {
  readonly terrain: PricedSearch;
  readonly nodes: Nodes;
  /** How far apart slots should be. */
  readonly spacing: number;
  /** What the ground at the goal costs. */
  readonly goalPrice: number;
}

/** The hop being tried. Its doubles are passed here, since a call would box them. */
export const hop = {
  x: NaN,
  y: NaN,
  price: NaN,
  /** The cost at the node that it leaves, with any toll. */
  costAtNode: NaN,
  /** The same at that node's bend, or NaN if the hop cannot be part of the line from there. */
  costAtBend: NaN,
  /** Set by `reach`. */
  cost: NaN,
};

/** Prepares hops from a node at `hop.price`. Those that go on through its edge may lengthen its line. */
export function leaveFrom({ terrain, nodes: { ints, reals } }: QuickSearch, node: number, goesOn: boolean): void {
  const { plain } = terrain.prices;
  const before = reals[node + Real.Price];
  // A disc pays for dear ground from a radius before it to a radius after.
  const toll = terrain.disc.radius * Math.abs(Math.max(hop.price, plain) - Math.max(before, plain)) || 0;
  hop.costAtNode = reals[node + Real.Cost] + toll;
  hop.costAtBend = NaN;
  if (!goesOn || before !== hop.price) return;
  const bend = ints[node + Int.Bend];
  const dx = reals[node + Real.X] - reals[bend + Real.X];
  const dy = reals[node + Real.Y] - reals[bend + Real.Y];
  hop.costAtBend = hop.costAtNode - hop.price * Math.sqrt(dx * dx + dy * dy);
}

/** Sets `hop.cost` for the way to `hop.x, y`, and returns its last bend: the node's own if that sees it, or the node. */
export function reach({ ints, reals }: Nodes, node: number): number {
  let from = Number.isNaN(hop.costAtBend) ? node : ints[node + Int.Bend];
  let dx = hop.x - reals[from + Real.X];
  let dy = hop.y - reals[from + Real.Y];
  const isInSight =
    reals[node + Real.LeftX] * dy <= reals[node + Real.LeftY] * dx &&
    reals[node + Real.RightX] * dy >= reals[node + Real.RightY] * dx;
  if (!isInSight) {
    from = node;
    dx = hop.x - reals[node + Real.X];
    dy = hop.y - reals[node + Real.Y];
  }
  hop.cost = (from === node ? hop.costAtNode : hop.costAtBend) + hop.price * Math.sqrt(dx * dx + dy * dy);
  return from;
}

/** The part of the edge being tried that is a radius from its ends, as the walker sees it. */
const gate = { leftX: NaN, leftY: NaN, rightX: NaN, rightY: NaN, ideal: NaN };

/** Hops to each slot of a half-edge, and takes those that it is the best way to. */
export function hopToEdge(search: QuickSearch, node: number, exit: number): void {
  const { terrain, nodes } = search;
  const { twins } = terrain.mesh;
  const innerCount = openGate(search, node, exit);
  const firstSlot = Slots.PerEdge * Math.min(exit, twins[exit]);
  for (let i = 0; i < innerCount + 2; i++) {
    // Both half-edges must agree on the order of the slots.
    const slot = firstSlot + (exit < twins[exit] ? i : innerCount + 1 - i);
    const holder = holderOf(nodes, slot);
    if (holder !== Node.None && nodes.ints[holder + Int.IsExpanded]) continue;
    const share =
      i === 0 ? 0 : i > innerCount ? 1 : Math.max((i - 1) / innerCount, Math.min(i / innerCount, gate.ideal));
    hop.x = share === 1 ? gate.leftX : gate.rightX + share * (gate.leftX - gate.rightX);
    hop.y = share === 1 ? gate.leftY : gate.rightY + share * (gate.leftY - gate.rightY);
    const bend = reach(nodes, node);
    const bound = hop.cost + terrain.prices.least * restFrom(terrain.tree, hop);
    if (holder !== Node.None && nodes.reals[holder + Real.Bound] <= bound) continue;
    const next = holder === Node.None ? addNode(nodes, slot) : holder;
    nodes.slots[slot] = next;
    nodes.reals[next + Real.Bound] = bound;
    endHop(nodes, next, exit, bend);
    narrowSight(nodes, next, bend === node ? Node.None : node);
    pushHeap(nodes.heap, next, bound);
  }
}

/** Fills `gate`, and returns how many slots the edge has between its ends. */
function openGate({ terrain, nodes, spacing, goalPrice }: QuickSearch, node: number, exit: number): number {
  const { mesh, disc, prices, tree } = terrain;
  const { vertices, triangles } = mesh;
  const a = 2 * triangles[exit];
  const b = 2 * triangles[nextEdge(exit)];
  const spanX = vertices[b] - vertices[a];
  const spanY = vertices[b + 1] - vertices[a + 1];
  const length = Math.sqrt(spanX * spanX + spanY * spanY);
  const margin = Math.min(length / 2, disc.radius);
  const dx = spanX / length;
  const dy = spanY / length;
  gate.rightX = vertices[a] + margin * dx;
  gate.rightY = vertices[a + 1] + margin * dy;
  gate.leftX = vertices[b] - margin * dx;
  gate.leftY = vertices[b + 1] - margin * dy;
  const beyond = priceOf(prices, mesh, triangleOf(mesh.twins[exit]));
  const isBorder = beyond !== priceOf(prices, mesh, triangleOf(exit));
  const room = (length - 2 * margin) / spacing;
  const innerCount = Math.min(Slots.PerEdge - 2, isBorder ? Math.ceil(room) : Math.floor(room));
  if (innerCount === 0) return 0;

  // The ideal place obeys Snell's law on the way to the goal. Two of Weiszfeld's steps come near enough.
  const from = Number.isNaN(hop.costAtBend) ? node : nodes.ints[node + Int.Bend];
  const fromX = nodes.reals[from + Real.X] - gate.rightX;
  const fromY = nodes.reals[from + Real.Y] - gate.rightY;
  const toX = tree.goalX - gate.rightX;
  const toY = tree.goalY - gate.rightY;
  const fromAlong = fromX * dx + fromY * dy;
  const fromAcross = fromY * dx - fromX * dy;
  const toAlong = toX * dx + toY * dy;
  const toAcross = toY * dx - toX * dy;
  const priceBeyond = Math.min(goalPrice, beyond);
  let along = fromAlong;
  for (let i = 0; i < 2; i++) {
    const pull = priceBeyond * Math.sqrt((along - fromAlong) * (along - fromAlong) + fromAcross * fromAcross);
    const hold = hop.price * Math.sqrt((along - toAlong) * (along - toAlong) + toAcross * toAcross);
    along = fromAlong + ((toAlong - fromAlong) * pull) / (pull + hold);
  }
  gate.ideal = along / (length - 2 * margin) || 0;
  return innerCount;
}

/** Puts a node at the end of the hop. */
export function endHop({ ints, reals }: Nodes, node: number, edge: number, bend: number): void {
  ints[node + Int.Edge] = edge;
  ints[node + Int.Bend] = bend;
  reals[node + Real.X] = hop.x;
  reals[node + Real.Y] = hop.y;
  reals[node + Real.Cost] = hop.cost;
  reals[node + Real.Price] = hop.price;
}

/** A node's bend sees through the gate, and through no more than it does for `earlier`, a node on the same line. */
function narrowSight({ ints, reals }: Nodes, node: number, earlier: number): void {
  const bend = ints[node + Int.Bend];
  for (let side = 0; side < 2; side++) {
    const at = side === 0 ? Real.LeftX : Real.RightX;
    const x = (side === 0 ? gate.leftX : gate.rightX) - reals[bend + Real.X];
    const y = (side === 0 ? gate.leftY : gate.rightY) - reals[bend + Real.Y];
    const isWider =
      earlier !== Node.None && (1 - 2 * side) * (reals[earlier + at] * y - reals[earlier + at + 1] * x) > 0;
    reals[node + at] = isWider ? reals[earlier + at] : x;
    reals[node + at + 1] = isWider ? reals[earlier + at + 1] : y;
  }
}
