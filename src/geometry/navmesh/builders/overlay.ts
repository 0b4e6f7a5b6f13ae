// All strokes in one triangulation. What covers a face is told by the edges crossed to reach it, never by
// coordinates, so the rounding of crossings cannot put a face on the wrong side.
import type { Cdt } from '../../cdt/cdt.js';
import { createWeave, weaveSegments } from '../../cdt/crossings.js';
import { createDelaunay } from '../../cdt/delaunay.js';
import { numberFaces } from '../../cdt/faces.js';
import { toleranceOf } from '../../cdt/tolerance.js';
import { NavError } from '../../primitives/errors.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { inCircle } from '../../primitives/predicates.js';
import { type Drawing, Kind } from './drawing.js';

/** Stroke s has label s + 1. Each later label stands for two others, on an edge that strokes share. */
export interface Overlay {
  readonly cdt: Cdt;
  readonly drawing: Drawing;
  /** Label -> bit k is set if a stroke of `Kind` k runs along the edge. */
  readonly kindBits: number[];
  /** The two labels that each later label stands for. */
  readonly pairs: number[];
}

/** A part of the plane that no stroke divides. Its number is the zone of its triangles. */
export interface Face {
  /** The rings that cover it, in rising order. */
  readonly rings: readonly number[];
  /** The same for an earlier face beside it. */
  readonly ringsBefore: readonly number[];
}

/** Of the sum, over the faces, of the rings that cover each. About 8,000 rings can lie one inside another. */
const MAX_COVER = 33_554_432;

export function createOverlay(drawing: Drawing): Overlay {
  const { points, starts, kinds } = drawing;
  // Measured on the perimeters alone, so that a vast or distant hole does not blur the floor.
  const tolerance = toleranceOf(points.subarray(0, 2 * starts[kinds.lastIndexOf(Kind.Perimeter) + 1]));
  const { cdt, vertexOf } = createDelaunay(points, inCircle, tolerance);
  const kindBits = [0, ...kinds.map((kind) => 1 << kind)];
  const pairs: number[] = [];
  const merge = (one: number, other: number) => {
    pairs.push(one, other);
    return kindBits.push(kindBits[one] | kindBits[other]) - 1;
  };
  const weave = createWeave(cdt, merge, tolerance, 0);
  const strokeOf = new Int32Array(vertexOf.length);
  for (let stroke = 0; stroke < kinds.length; stroke++) strokeOf.fill(stroke, starts[stroke], starts[stroke + 1]);
  weaveSegments(weave, listSides(drawing, vertexOf), (point) => strokeOf[point] + 1);
  return { cdt, drawing, kindBits, pairs };
}

/** Point -> the two vertices of the side that leaves it. A wall's last point leads to itself. */
function listSides({ starts, kinds }: Drawing, vertexOf: Int32Array): Int32Array {
  const ends = new Int32Array(2 * vertexOf.length);
  for (let stroke = 0; stroke < kinds.length; stroke++) {
    const last = starts[stroke + 1] - 1;
    const afterLast = kinds[stroke] === Kind.Wall ? last : starts[stroke];
    for (let point = starts[stroke]; point <= last; point++) {
      ends[2 * point] = vertexOf[point];
      ends[2 * point + 1] = vertexOf[point < last ? point + 1 : afterLast];
    }
  }
  return ends;
}

export function findFaces(overlay: Overlay): Face[] {
  const { cdt } = overlay;
  const faces: Face[] = [{ rings: [], ringsBefore: [] }];
  let cover = 0;
  for (const entry of numberFaces(cdt)) {
    const ringsBefore = faces[cdt.zones[triangleOf(cdt.twins[entry])]].rings;
    const rings = crossEdge(overlay, ringsBefore, cdt.labels[entry]);
    faces.push({ rings, ringsBefore });
    cover += rings.length;
    if (cover > MAX_COVER) {
      throw new NavError('LIMIT_EXCEEDED', `The rings overlap in more than ${MAX_COVER} pieces, which is the limit.`);
    }
  }
  return faces;
}

/** The rings that cover the far side of an edge with this label, given those that cover the near side. */
export function crossEdge({ drawing: { kinds }, pairs }: Overlay, rings: readonly number[], label: number): number[] {
  const all = [...rings];
  const labels = [label];
  for (const part of labels) {
    const pair = 2 * (part - 1 - kinds.length);
    if (pair >= 0) labels.push(pairs[pair], pairs[pair + 1]);
    else if (kinds[part - 1] !== Kind.Wall) all.push(part - 1);
  }
  // Even-odd: a ring that is listed twice cancels.
  let count = 0;
  for (const ring of all.sort((one, other) => one - other)) {
    if (count > 0 && all[count - 1] === ring) count--;
    else all[count++] = ring;
  }
  return all.slice(0, count);
}
