import { triangleOf } from '../primitives/half-edges.js';
import { inCircle } from '../primitives/predicates.js';
import { type Cdt, Frame, headOf } from './cdt.js';
import { createWeave, weaveSegment, weaveSegments } from './crossings.js';
import { createDelaunay, type Delaunay } from './delaunay.js';
import { findHull } from './hull.js';
import { type CheckedInput, readInput, readOptions } from './input.js';
import { type Goals, hasGoal, refine } from './refine.js';
import { plantSeeds, Zone } from './seeds.js';
import type { MergeLabels } from './segment.js';
import { toleranceOf } from './tolerance.js';
import type { TriangulateInput, TriangulateOptions, Triangulation } from './types.js';

/** Segment s has label s + 1. */
const HULL_LABEL = -2;

/**
 * The constrained Delaunay triangulation of what the segments enclose, less holes; with no segments, the Delaunay
 * triangulation of the points. Segments that cross or overlap are split. Points that are all in line give no triangle.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` past 16,777,216 points or 2,097,152 crossings.
 */
export function triangulate(input: TriangulateInput, options: TriangulateOptions = {}): Triangulation {
  const checked = readInput(input);
  const settings = readOptions(options);
  const { points, segments, holes, regions } = checked;
  const isRequested = settings.minAngle > 0 || settings.conforming || options.maxArea !== undefined;
  const goals = listGoals(checked, settings, isRequested || !input.areasOnRequest);
  const delaunay = createDelaunay(points, inCircle);
  const { cdt, vertexOf } = delaunay;
  const hasSegments = segments.length > 0;

  // The sliver between a segment and a point that misses it only by rounding cannot be refined, so it is closed.
  const firstRounded = hasGoal(goals) ? 0 : cdt.vertexCount;
  const weave = createWeave(cdt, mergeByMarker(checked.segmentMarkers), goals.tolerance, firstRounded);
  const ends = new Int32Array(segments.length);
  for (let i = 0; i < ends.length; i++) ends[i] = vertexOf[segments[i]];
  weaveSegments(weave, ends, (segment) => segment + 1);
  const hull = settings.keepHull || !hasSegments ? findHull(cdt) : [];
  for (let i = 1; i < hull.length; i++) weaveSegment(weave, hull[i - 1], hull[i], HULL_LABEL);
  plantSeeds(cdt, hasSegments ? holes : new Float64Array(0), regions);
  const isComplete = !hasGoal(goals) || refine(cdt, goals);

  const numberOf = numberVertices(delaunay);
  return {
    vertices: listVertices(cdt, points),
    ...listTriangles(cdt, numberOf, regions),
    ...listPieces(cdt, numberOf, checked.segmentMarkers),
    status: isComplete ? 'complete' : 'limited',
  };
}

function listGoals(
  { points, segments, regions }: CheckedInput,
  settings: Required<TriangulateOptions>,
  hasRegionAreas: boolean,
): Goals {
  const { minAngle, maxArea, conforming, maxAddedPoints } = settings;
  const maxAreas = [Infinity, maxArea];
  for (let i = 3; i < regions.length; i += 4)
    maxAreas.push(Math.min(maxArea, hasRegionAreas && regions[i] > 0 ? regions[i] : Infinity));
  const tolerance = toleranceOf(points);
  return { minAngle, maxAreas, conforming: conforming && segments.length > 0, maxAddedPoints, tolerance };
}

/** The first segment whose marker is not 0 wins, and any segment wins over the hull. */
function mergeByMarker(markers: Float64Array): MergeLabels {
  return (one, other) => {
    const first = Math.min(one, other);
    return first !== HULL_LABEL && markers[first - 1] !== 0 ? first : Math.max(one, other);
  };
}

/** Vertex -> its number in the result. */
function numberVertices({ cdt, vertexOf }: Delaunay): Uint32Array {
  const numberOf = new Uint32Array(cdt.vertexCount);
  for (let point = vertexOf.length - 1; point >= 0; point--) numberOf[vertexOf[point]] = point;
  for (let added = vertexOf.length; added < cdt.vertexCount - Frame.VertexCount; added++) {
    numberOf[Frame.VertexCount + added] = added;
  }
  return numberOf;
}

function listVertices({ coords, vertexCount }: Cdt, points: Float64Array): Float64Array {
  const vertices = coords.slice(2 * Frame.VertexCount, 2 * vertexCount);
  vertices.set(points);
  return vertices;
}

function listTriangles(
  cdt: Cdt,
  numberOf: Uint32Array,
  regions: Float64Array,
): Pick<Triangulation, 'triangles' | 'attributes'> {
  const { corners, zones, triangleCount } = cdt;
  let count = 0;
  for (let tri = 0; tri < triangleCount; tri++) if (zones[tri] !== Zone.Removed) count++;
  const triangles = new Uint32Array(3 * count);
  const attributes = new Float64Array(count);
  for (let tri = 0, kept = 0; tri < triangleCount; tri++) {
    if (zones[tri] === Zone.Removed) continue;
    for (let corner = 0; corner < 3; corner++) triangles[3 * kept + corner] = numberOf[corners[3 * tri + corner]];
    if (zones[tri] !== Zone.Plain) attributes[kept] = regions[4 * (zones[tri] - Zone.FirstRegion) + 2];
    kept++;
  }
  return { triangles, attributes };
}

function listPieces(
  cdt: Cdt,
  numberOf: Uint32Array,
  markerOf: Float64Array,
): Pick<Triangulation, 'segments' | 'segmentMarkers'> {
  const { corners, twins, labels, zones } = cdt;
  const edges: number[] = [];
  for (let edge = 0; edge < 3 * cdt.triangleCount; edge++) {
    if (labels[edge] <= 0 || zones[triangleOf(edge)] === Zone.Removed) continue;
    if (edge < twins[edge] || zones[triangleOf(twins[edge])] === Zone.Removed) edges.push(edge);
  }
  const segments = new Uint32Array(2 * edges.length);
  const segmentMarkers = new Int32Array(edges.length);
  for (let i = 0; i < edges.length; i++) {
    segments[2 * i] = numberOf[corners[edges[i]]];
    segments[2 * i + 1] = numberOf[headOf(cdt, edges[i])];
    segmentMarkers[i] = markerOf[labels[edges[i]] - 1];
  }
  return { segments, segmentMarkers };
}
