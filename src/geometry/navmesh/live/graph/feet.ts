// A corner has a foot on a wall where it projects onto it, if the disc with those two points as its diameter is empty.
// That depends on the walls alone, so feet neither pile up nor depend on the order of edits.
import { addVertex, freeVertex, headOf, isBefore, nextSpoke } from '../../../cdt/cdt.js';
import { canSplitEdge, splitEdge } from '../../../cdt/split.js';
import { nextEdge, previousEdge, triangleOf } from '../../../primitives/half-edges.js';
import { segmentDistSq } from '../../../primitives/segment.js';
import { addSlot, clearSlots, type SlotSet } from '../../../primitives/slot-set.js';
import { RELATIVE_TOLERANCE } from '../../assemble.js';
import { END_SHARE } from '../../graph/pinches.js';
import { addClaim, dropClaims } from './claims.js';
import { fitVertices, isFoot, type LiveGraph } from './live-graph.js';

/** A look goes past an edge that the corner misses by this share of it, so that rounding cannot hide a foot. */
const LOOK_SLACK = 1e-6;
/** A wall that enters a disc by no more than this share of its radius only touches it. */
const TOUCH_SHARE = 1e-9;
/** The tangent of the angle by which a wall must pass the disc's tangent to count as entering it without a test. */
const CLEAR_LEAN = 1e-3;

/** Working space for one corner. */
interface Look {
  readonly graph: LiveGraph;
  corner: number;
  /** The claims that it has found good. */
  readonly claims: number[];
  /** Half-edges yet to be looked at, and the triangles that the look has entered. */
  readonly edges: number[];
  readonly entered: SlotSet;
  /** The wall last read, from its first end by place. */
  from: number;
  to: number;
  /** The foot on it, and how far rounding alone can have moved that. */
  x: number;
  y: number;
  tolerance: number;
}

export function replaceFeet(graph: LiveGraph): void {
  const { entered } = graph;
  const look: Look = {
    graph,
    corner: 0,
    claims: [],
    edges: [],
    entered,
    from: 0,
    to: 0,
    x: NaN,
    y: NaN,
    tolerance: NaN,
  };
  for (const corner of graph.doubted.items) {
    look.corner = corner;
    look.claims.length = 0;
    if (graph.cones[2 * corner] >= 0) while (lookRound(look));
    dropClaims(graph, corner, look.claims);
    for (const claim of look.claims) addClaim(graph, corner, claim);
  }
  clearSlots(graph.doubted);
}

/** Lists the corner's feet. Returns true if it has added one, which changes the triangles, and so must start again. */
function lookRound(look: Look): boolean {
  const { corner, edges, entered } = look;
  const { plane } = look.graph;
  const { coords, corners, twins, labels, zones, edgeAt } = plane;
  const x = coords[2 * corner];
  const y = coords[2 * corner + 1];
  clearSlots(entered);
  let spoke = edgeAt[corner];
  do {
    if (zones[triangleOf(spoke)] === 1) edges.push(nextEdge(spoke));
    spoke = nextSpoke(plane, spoke);
  } while (spoke !== edgeAt[corner]);

  // The chord to a foot crosses only edges onto which the corner projects, since their ends are outside its disc.
  for (let edge = edges.pop(); edge !== undefined; edge = edges.pop()) {
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    const dx = coords[b] - coords[a];
    const dy = coords[b + 1] - coords[a + 1];
    const share = ((x - coords[a]) * dx + (y - coords[a + 1]) * dy) / (dx * dx + dy * dy);
    if (share < -LOOK_SLACK || share > 1 + LOOK_SLACK || dx * (y - coords[a + 1]) <= dy * (x - coords[a])) continue;
    if (labels[edge] === 0) {
      if (addSlot(entered, triangleOf(twins[edge]))) edges.push(nextEdge(twins[edge]), previousEdge(twins[edge]));
    } else if (findFoot(look, edge) && claimFoot(look, edge)) {
      edges.length = 0;
      return true;
    }
  }
  return false;
}

/** Sets `look.from` and `look.to` to the ends of the wall that a fixed edge is a piece of. */
function readWall(look: Look, piece: number): void {
  const { plane, footWalls } = look.graph;
  const tail = plane.corners[piece];
  const head = headOf(plane, piece);
  const foot = isFoot(look.graph, tail) ? tail : head;
  const isWhole = !isFoot(look.graph, foot);
  const one = isWhole ? tail : footWalls[2 * foot];
  const other = isWhole ? head : footWalls[2 * foot + 1];
  look.from = isBefore(plane.coords, one, other) ? one : other;
  look.to = one + other - look.from;
}

/** Whether the corner projects well inside the wall of a piece. */
function findFoot(look: Look, piece: number): boolean {
  readWall(look, piece);
  const { corner, from, to } = look;
  const { coords } = look.graph.plane;
  const ax = coords[2 * from];
  const ay = coords[2 * from + 1];
  const dx = coords[2 * to] - ax;
  const dy = coords[2 * to + 1] - ay;
  const x = coords[2 * corner];
  const y = coords[2 * corner + 1];
  const length = Math.sqrt(dx * dx + dy * dy);
  const along = ((x - ax) * dx + (y - ay) * dy) / length;
  const away = Math.abs((y - ay) * dx - (x - ax) * dy) / length;
  look.tolerance = RELATIVE_TOLERANCE * (Math.max(Math.abs(ax), Math.abs(ay)) + length);
  const margin = Math.max(2 * look.tolerance, END_SHARE * away);
  if (along <= margin || along >= length - margin) return false;
  // On a slanted wall, feet keep to steps, so that two from opposite sides are the same or clearly in order.
  const share = (Math.round(along / look.tolerance) * look.tolerance) / length;
  look.x = dy === 0 ? x : ax + share * dx;
  look.y = dx === 0 ? y : ay + share * dy;
  const { cones } = look.graph;
  return !leansToFoot(look, cones[2 * corner]) && !leansToFoot(look, cones[2 * corner + 1]);
}

/** Whether the corner's own wall to this vertex clearly enters the disc, which is the commonest reason for no foot. */
function leansToFoot({ graph, corner, x, y }: Look, end: number): boolean {
  const { coords } = graph.plane;
  const wallX = coords[2 * end] - coords[2 * corner];
  const wallY = coords[2 * end + 1] - coords[2 * corner + 1];
  const chordX = x - coords[2 * corner];
  const chordY = y - coords[2 * corner + 1];
  return wallX * chordX + wallY * chordY > CLEAR_LEAN * Math.abs(wallX * chordY - wallY * chordX);
}

/** Claims the foot if it lies on this piece and its disc is empty. Returns whether that added a vertex. */
function claimFoot(look: Look, piece: number): boolean {
  const { graph, from, to, x, y, claims } = look;
  const { plane } = graph;
  const tail = plane.corners[piece];
  const head = headOf(plane, piece);
  const pastTail = pastVertex(look, tail);
  const pastHead = pastVertex(look, head);
  if (pastTail * pastHead > 0) return false;
  const side = pastTail > pastHead ? 0 : 1;
  const present = pastTail === 0 ? tail : pastHead === 0 ? head : -1;
  if (claims.includes(2 * present + side) || !isDiscEmpty(look, piece)) return false;
  if (present >= 0) {
    claims.push(2 * present + side);
    return false;
  }
  const foot = addVertex(plane, x, y);
  fitVertices(graph);
  if (!canSplitEdge(plane, piece, foot)) {
    freeVertex(plane, foot);
    return false;
  }
  splitEdge(plane, piece, foot);
  graph.footWalls[2 * foot] = from;
  graph.footWalls[2 * foot + 1] = to;
  claims.push(2 * foot + side);
  return true;
}

/** 1 if the foot lies further along the wall than a vertex of it, -1 if less far, and 0 if they are one. */
function pastVertex({ graph, from, to, x, y }: Look, vertex: number): number {
  const { coords } = graph.plane;
  const dx = coords[2 * to] - coords[2 * from];
  const dy = coords[2 * to + 1] - coords[2 * from + 1];
  return Math.sign((x - coords[2 * vertex]) * dx + (y - coords[2 * vertex + 1]) * dy);
}

function isDiscEmpty(look: Look, piece: number): boolean {
  const { plane, seen } = look.graph;
  const { coords, corners, twins, labels } = plane;
  const dx = (coords[2 * look.corner] - look.x) / 2;
  const dy = (coords[2 * look.corner + 1] - look.y) / 2;
  const radiusSq = dx * dx + dy * dy;
  const clear = Math.max(0, (1 - TOUCH_SHARE) * Math.sqrt(radiusSq) - look.tolerance);
  const distSqTo = (a: number, b: number) =>
    segmentDistSq(look.x + dx, look.y + dy, coords[2 * a], coords[2 * a + 1], coords[2 * b], coords[2 * b + 1]);
  clearSlots(seen);
  addSlot(seen, triangleOf(piece));
  for (const tri of seen.items) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const distSq = distSqTo(corners[edge], corners[nextEdge(edge)]);
      if (labels[edge] !== 0 && distSq < clear * clear) return false;
      if (labels[edge] === 0 && distSq < radiusSq) addSlot(seen, triangleOf(twins[edge]));
    }
  }
  return true;
}
