// A* in which every node carries a funnel (Lee and Preparata, 1984), so that it knows its true distance from the start.
// Funnels share their corners: each corner points at the one before it, and together they are a tree of taut strings.
import { Passage, type Passages, passagesOf } from '../../navmesh/passages/passages.js';
import type { Tolls } from '../../navmesh/passages/tolls.js';
import { withRoom } from '../../primitives/arrays.js';
import { createHeap, type Heap } from '../../primitives/heap.js';
import { createMarks, type Marks } from '../marks.js';
import type { Trip } from '../places/trip.js';
import { createRoute, type Route } from '../route.js';
import { createTangent, type Tangent } from '../tangent.js';
import type { Beside } from './widen.js';

/**
 * A node is a portal (an edge being crossed) and, once it is crossed, the vertex that comes into view behind it. It is
 * named by its offset in `ints` and `reals`. Later nodes have higher offsets.
 */
export const enum Node {
  Size = 8,
  None = -1,
  /** As a rival: this node is on no list. */
  Unlisted = -2,
}

export const enum Int {
  /** The half-edge by which the portal enters its triangle, or a `Kind`. */
  Edge,
  /** The nodes at the portal's ends, as the walker sees them, and the last corner on the way to both. */
  Left,
  Right,
  Apex,
  /** The portal before, or the root. For a root: the arrival whose link led here. */
  Previous,
  /** The last corner on the way to this node's point. */
  Parent,
  /** A half-edge that leaves this node's vertex, or -1. */
  Corner,
  /**
   * The node that crossed the same half-edge before this one; for `Mode.ShortestForDisc`, that turned at its vertex.
   */
  Rival,
  /** For an arrival, in place of `Left`. */
  Target = Left,
  /** For a root that no link leads to: which of a field's sources it is. */
  Source = Left,
  /** For a scout: the half-edge by which it enters a junction, and the portal there once a funnel has followed it. */
  Entry = Left,
  Portal = Right,
  /** For a scout: 1 if it left the junction before by the left exit. */
  WentLeft = Apex,
}

export const enum Real {
  X,
  Y,
  /** Along the taut string from the start to (x, y). */
  Length,
  /** From the parent to (x, y). */
  DX,
  DY,
  /** For `Mode.ShortestForDisc`: how much longer the disc's way is (NaN until known), and its heading as it arrives. */
  Excess,
  HeadingX,
  HeadingY,
}

/** Nodes that are no portal. */
export const enum Kind {
  /** The start, or the far end of a link. */
  Root = -1,
  /** A vertex of a root's triangle. */
  Vertex = -2,
  /** At a target. */
  Arrival = -3,
  Scout = -4,
}

export const enum Mode {
  /** Drops a portal that is hardly better than an earlier one, and leans towards the goal. */
  Fast,
  ShortestForPoint,
  ShortestForDisc,
  /** These two have no goal, and look at every triangle. One spreads evenly, and one heads for the trip's start. */
  EvenField,
  AimedField,
}

export function isField(mode: Mode): boolean {
  return mode >= Mode.EvenField;
}

/** Whether ways are compared by their length for the disc, and not for a point. */
export function measuresDisc({ mode, trip }: Tree): boolean {
  return mode === Mode.ShortestForDisc || (mode === Mode.EvenField && trip.disc.radius > 0);
}

/** Where a search is heading. */
export interface Aim {
  /** A circle round the goals. */
  goalX: number;
  goalY: number;
  goalRadius: number;
  /** The least that can remain to be paid, from anywhere, by a way that takes a link which beats walking. */
  shortcut: number;
}

export interface Tree extends Aim {
  readonly trip: Trip;
  passages: Passages;
  mode: Mode;
  ints: Int32Array;
  reals: Float64Array;
  /** The offset of the next node. */
  end: number;
  readonly heap: Heap;
  /** The portal to cross next without asking the heap. */
  current: number;
  /** How many more corners `Mode.ShortestForDisc` may look at before it starts again in `Mode.Fast`. */
  patience: number;
  rootCount: number;
  /** For a field: triangle -> the roots in it. */
  readonly rootsIn: Map<number, number[]>;
  /** Whether it has a single target, which is a goal. */
  hasOneGoal: boolean;
  /** Whether it sends scouts. They know nothing of tolls, links or further goals. */
  hasScouts: boolean;
  /** The scouts that a funnel is following, the next one last. */
  readonly followed: number[];
  /** Working space for a scout's front. */
  readonly front: Float64Array;
  /** The arrival at the goal, once it is known. */
  arrival: number;
  /** Half-edge -> the last node to cross it. Never cleared: an entry counts only if that node points back at it. */
  crossings: Int32Array;
  /** For `Mode.ShortestForDisc`: node number -> the side on which the disc passes its corner. */
  sides: Int32Array;
  /** Vertex -> the node with the shortest way to it, under the same rule. With scouts: junction -> the last there. */
  leaders: Int32Array;
  /** The triangles that hold a target or lead to one from outside a dead end. */
  readonly wanted: Marks;
  /** Wanted triangle -> the half-edge by which the next is entered, in a dead end with the only target; else -1. */
  leads: Int32Array;
  /** Wanted triangle -> its first target, and target -> the next; or -1. */
  firstTargets: Int32Array;
  nextTargets: Int32Array;
  readonly linksTaken: Marks;
  /** Only `Mode.Fast` heeds tolls. No portal has one whose square is `tollWidthSq` or more. */
  tolls: Tolls | null;
  tollWidthSq: number;
  /** The tolls on the way that is being followed, as a length; and the same by node number, for the listed portals. */
  toll: number;
  tollsPaid: Float64Array;
  /** Turns a cost into length. */
  lengthPerCost: number;
  /** Working space for a disc's way from corner to corner. */
  readonly beside: Beside;
  readonly leg: Route;
  readonly tangent: Tangent;
}

export function createTree(trip: Trip): Tree {
  return {
    trip,
    passages: passagesOf(trip.graph),
    mode: Mode.Fast,
    ints: new Int32Array(64 * Node.Size),
    reals: new Float64Array(64 * Node.Size),
    end: 0,
    heap: createHeap(),
    current: Node.None,
    patience: 0,
    rootCount: 0,
    rootsIn: new Map(),
    hasOneGoal: false,
    hasScouts: false,
    followed: [],
    front: new Float64Array(Node.Size),
    arrival: Node.None,
    crossings: new Int32Array(0),
    sides: new Int32Array(0),
    leaders: new Int32Array(0),
    wanted: createMarks(),
    leads: new Int32Array(0),
    firstTargets: new Int32Array(0),
    nextTargets: new Int32Array(0),
    linksTaken: createMarks(),
    tolls: null,
    tollWidthSq: 0,
    toll: 0,
    tollsPaid: new Float64Array(0),
    lengthPerCost: NaN,
    beside: { x: NaN, y: NaN, dx: NaN, dy: NaN, edges: [], sides: [], count: 0, pending: [] },
    leg: createRoute(),
    tangent: createTangent(),
    goalX: NaN,
    goalY: NaN,
    goalRadius: NaN,
    shortcut: NaN,
  };
}

/** May replace `ints` and `reals`. */
export function addNode(tree: Tree, edge: number, previous: number): number {
  makeRoom(tree);
  const node = tree.end;
  tree.end += Node.Size;
  const { ints } = tree;
  ints[node + Int.Edge] = edge;
  ints[node + Int.Previous] = previous;
  ints[node + Int.Corner] = -1;
  ints[node + Int.Rival] = Node.Unlisted;
  return node;
}

/** Makes sure of room for the nodes of a whole passage. */
export function makeRoom(tree: Tree): void {
  if (tree.end + Node.Size * Passage.MaxTriangles <= tree.ints.length) return;
  tree.ints = withRoom(tree.ints, tree.ints.length + 1);
  tree.reals = withRoom(tree.reals, tree.ints.length);
}

/** Fills in a node whose portal is yet to be crossed. */
export function setPortal(
  ints: Int32Array,
  portal: number,
  edge: number,
  previous: number,
  left: number,
  right: number,
  apex: number,
): void {
  ints[portal + Int.Edge] = edge;
  ints[portal + Int.Previous] = previous;
  ints[portal + Int.Left] = left;
  ints[portal + Int.Right] = right;
  ints[portal + Int.Apex] = apex;
  ints[portal + Int.Corner] = -1;
  ints[portal + Int.Rival] = Node.Unlisted;
}

export function tollPaidAt({ tollWidthSq, tollsPaid }: Tree, portal: number): number {
  return tollWidthSq > 0 ? tollsPaid[portal / Node.Size] : 0;
}

export function recordToll(tree: Tree, portal: number, toll: number): void {
  tree.tollsPaid = withRoom(tree.tollsPaid, tree.end / Node.Size);
  tree.tollsPaid[portal / Node.Size] = toll;
}

/** Puts a node at a point, straight on from `parent`. */
export function attach(
  ints: Int32Array,
  reals: Float64Array,
  node: number,
  parent: number,
  x: number,
  y: number,
): void {
  const dx = x - reals[parent + Real.X];
  const dy = y - reals[parent + Real.Y];
  ints[node + Int.Parent] = parent;
  reals[node + Real.X] = x;
  reals[node + Real.Y] = y;
  reals[node + Real.DX] = dx;
  reals[node + Real.DY] = dy;
  reals[node + Real.Length] = reals[parent + Real.Length] + Math.sqrt(dx * dx + dy * dy);
  reals[node + Real.Excess] = NaN;
}

/** The corner of one side of a funnel that hides a point from the apex; else the apex. Side 1 is left, -1 right. */
export function findCorner(
  ints: Int32Array,
  reals: Float64Array,
  tip: number,
  apex: number,
  side: number,
  x: number,
  y: number,
): number {
  let corner = tip;
  while (corner !== apex) {
    const turn =
      reals[corner + Real.DX] * (y - reals[corner + Real.Y]) - reals[corner + Real.DY] * (x - reals[corner + Real.X]);
    if (side * turn > 0) break;
    corner = ints[corner + Int.Parent];
  }
  return corner;
}

/** The last corner on the way through a portal to a point on or beyond it. */
export function findParent({ ints, reals, trip }: Tree, portal: number, x: number, y: number): number {
  const apex = ints[portal + Int.Apex];
  let corner = findCorner(ints, reals, ints[portal + Int.Left], apex, 1, x, y);
  if (corner === apex) corner = findCorner(ints, reals, ints[portal + Int.Right], apex, -1, x, y);
  if (corner === apex) return corner;
  // A point on the way to a corner is not hidden by it, whatever the rounding says.
  const dx = reals[corner + Real.DX];
  const dy = reals[corner + Real.DY];
  const toX = x - reals[corner + Real.X];
  const toY = y - reals[corner + Real.Y];
  const isInLine = Math.abs(dx * toY - dy * toX) <= trip.disc.slack * (Math.abs(dx) + Math.abs(dy));
  return isInLine && dx * toX + dy * toY < 0 ? ints[corner + Int.Parent] : corner;
}
