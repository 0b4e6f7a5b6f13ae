// The nodes of the quick search: points on the navmesh's edges, each reached in a straight line from a bend.
import { withRoom } from '../../../primitives/arrays.js';
import { createHeap, type Heap } from '../../../primitives/heap.js';
import type { Tree } from '../../funnel/tree.js';

/** A node is named by its offset in `ints` and `reals`. */
export const enum Node {
  Size = 10,
  None = -1,
}

export const enum Int {
  /** The half-edge on which it lies, in the triangle that it has crossed; or a `Kind`. */
  Edge,
  /** The node at the last bend. For a root: the arrival whose link led here. */
  Bend,
  /** Its entry in `slots`. For a root its triangle, and for an arrival its target. */
  Slot,
  IsExpanded,
}

export const enum Kind {
  /** The start, or the far end of a link. */
  Root = -1,
  Arrival = -2,
}

export const enum Real {
  X,
  Y,
  Cost,
  /** The cost with the least that can remain. */
  Bound,
  /** What the line from the bend pays for a unit of length. */
  Price,
  /** The directions from the bend between which a line passes all the edges that this one has. */
  LeftX,
  LeftY,
  RightX,
  RightY,
}

export interface Nodes {
  ints: Int32Array;
  reals: Float64Array;
  /** The offset of the next node. */
  end: number;
  readonly heap: Heap;
  /** A part of an edge -> the best node there. Never cleared: an entry counts only if that node points back at it. */
  slots: Int32Array;
}

/** An edge has a slot at either end, and a few between. */
export const enum Slots {
  PerEdge = 5,
}

const pools = /* @__PURE__ */ new WeakMap<Tree, Nodes>();

/** No nodes, in the buffers of the tree's last quick search. */
export function resetNodes(tree: Tree): Nodes {
  const nodes = pools.get(tree) ?? {
    ints: new Int32Array(0),
    reals: new Float64Array(0),
    end: 0,
    heap: createHeap(),
    slots: new Int32Array(0),
  };
  pools.set(tree, nodes);
  nodes.end = nodes.heap.size = 0;
  nodes.slots = withRoom(nodes.slots, Slots.PerEdge * tree.trip.mesh.twins.length);
  return nodes;
}

/** May replace `ints` and `reals`. */
export function makeRoom(nodes: Nodes, count: number): void {
  nodes.ints = withRoom(nodes.ints, nodes.end + count * Node.Size);
  nodes.reals = withRoom(nodes.reals, nodes.end + count * Node.Size);
}

/** There must be room for it. */
export function addNode(nodes: Nodes, slot: number): number {
  const node = nodes.end;
  nodes.end += Node.Size;
  nodes.ints[node + Int.Slot] = slot;
  nodes.ints[node + Int.IsExpanded] = 0;
  return node;
}

export function holderOf({ ints, slots, end }: Nodes, slot: number): number {
  const node = slots[slot];
  return node < end && ints[node + Int.Slot] === slot && ints[node + Int.Edge] >= 0 ? node : Node.None;
}
