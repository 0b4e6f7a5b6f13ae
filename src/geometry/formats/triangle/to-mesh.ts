// Between Triangle's view of a mesh and bitnav's.
import type { Triangulation } from '../../cdt/types.js';
import { assembleNavMesh } from '../../navmesh/assemble.js';
import { acrossWall, type NavMesh, RIM } from '../../navmesh/mesh.js';
import { findTwins } from '../../navmesh/twins.js';
import { checkObject, isCoordinate, refuse } from '../../primitives/checks.js';
import { nextEdge } from '../../primitives/half-edges.js';
import { orient } from '../../primitives/predicates.js';
import { rejectFile } from '../text.js';
import type { EleFile } from './parse.js';

type Walls = Pick<Triangulation, 'segments' | 'segmentMarkers'>;

/** Every segment is a wall. One with the marker 0, which would mean an open edge, gets 1. */
export function meshFromTriangulation(triangulation: EleFile & Walls): NavMesh {
  const { vertices, triangles, attributes, segments, segmentMarkers } = triangulation;
  const vertexCount = vertices.length / 2;
  const keyOf = (a: number, b: number) => Math.min(a, b) * vertexCount + Math.max(a, b);
  const tags = new Map(
    Array.from(segmentMarkers, (marker, i) => [keyOf(segments[2 * i], segments[2 * i + 1]), marker || 1]),
  );
  const twins = findTwins(triangles, vertexCount);
  const markers = twins.map(
    (twin, edge) => tags.get(keyOf(triangles[edge], triangles[nextEdge(edge)])) ?? (twin === RIM ? 1 : 0),
  );
  return assembleNavMesh({
    vertices,
    triangles,
    twins: twins.map((twin, edge) => (twin !== RIM && markers[edge] !== 0 ? acrossWall(twin) : twin)),
    markers,
    areaTypes: Uint8Array.from(attributes, (type) => (Number.isInteger(type) && type > 0 && type < 255 ? type : 0)),
    heights: null,
  });
}

/** Triangles may come in either winding. Only the outline is wall. */
export function meshFromElements(elements: EleFile): NavMesh {
  checkElements(elements);
  const vertices = elements.vertices.slice();
  const triangles = elements.triangles.slice();
  for (let edge = 0; edge < triangles.length; edge += 3) {
    const [a, b, c] = triangles.subarray(edge, edge + 3).map((vertex) => 2 * vertex);
    const turn = orient(vertices[a], vertices[a + 1], vertices[b], vertices[b + 1], vertices[c], vertices[c + 1]);
    if (turn === 0) rejectFile(`Triangle ${edge / 3 + 1} of ${triangles.length / 3}`, 'its corners are in line');
    if (turn < 0) triangles.subarray(edge, edge + 3).reverse();
  }
  const walls = { segments: new Uint32Array(0), segmentMarkers: new Int32Array(0) };
  return meshFromTriangulation({ vertices, triangles, attributes: elements.attributes, ...walls });
}

function checkElements(elements: EleFile): void {
  checkObject(elements, 'map.elements');
  const { vertices, triangles, attributes } = elements;
  const isSound =
    vertices instanceof Float64Array &&
    vertices.length % 2 === 0 &&
    vertices.every(isCoordinate) &&
    triangles instanceof Uint32Array &&
    triangles.every((vertex) => 2 * vertex < vertices.length) &&
    attributes instanceof Float64Array &&
    triangles.length === 3 * attributes.length;
  if (!isSound) refuse('map.elements', elements, 'what parseEle returns');
}
