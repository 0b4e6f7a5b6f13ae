import { assembleNavMesh } from '../../navmesh/assemble.js';
import { type Link, placeLinks } from '../../navmesh/links.js';
import { acrossWall, type NavMesh, RIM } from '../../navmesh/mesh.js';
import { findTwins } from '../../navmesh/twins.js';
import { MAX_MAGNITUDE, refuse } from '../../primitives/checks.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import { orient } from '../../primitives/predicates.js';
import { asBytes } from '../text.js';
import { Bytes, NO_NEIGHBOUR, Section, slotOf } from './layout.js';
import { type Body, findSection, readSections, rejectByte, requireSection } from './sections.js';

/** The tag of a wall that the file leaves untagged. */
const PLAIN_WALL = 1;

/**
 * Loads a `.navmesh` file of version 1, with its area types, heights and links. The mesh shares nothing with `bytes`.
 * Whatever a query relies on is checked or worked out afresh, so the file need not be trusted. The first search on the
 * mesh works out its search graph.
 *
 * @throws NavError `INVALID_FILE`, with the byte; `UNSUPPORTED` for another version; `INVALID_ARGUMENT`.
 */
export function decodeNavMesh(bytes: Uint8Array | ArrayBuffer): NavMesh {
  const sections = readSections(asBytes(bytes) ?? refuse('bytes', bytes, 'a Uint8Array or an ArrayBuffer'));
  const meta = requireSection(sections, Section.Meta, Bytes.Meta);
  const vertexCount = meta.view.getUint32(0, true);
  const triangleCount = meta.view.getUint32(4, true);
  const edgeBytes = 12 * triangleCount;
  if (vertexCount > 0) readCoordinates(meta, 16, 4);
  findSection(sections, Section.TriangleInfo, Bytes.TriangleInfo * triangleCount);

  const vertices = readCoordinates(requireSection(sections, Section.Vertices, 16 * vertexCount), 0, 2 * vertexCount);
  const triangles = readTriangles(requireSection(sections, Section.Triangles, edgeBytes), vertices);
  const adjacency = findSection(sections, Section.Adjacency, edgeBytes);
  const twins = adjacency ? readTwins(adjacency, triangles) : findTwins(triangles, vertexCount);
  const markers = raiseWalls(findSection(sections, Section.EdgeMarkers, edgeBytes), twins);
  const areaTypes = readAreaTypes(findSection(sections, Section.AreaTypes, triangleCount), triangleCount);
  const heightBody = findSection(sections, Section.Heights, 8 * vertexCount);
  const heights = heightBody ? readCoordinates(heightBody, 0, vertexCount) : null;
  const links = readLinks(sections);

  const mesh = assembleNavMesh({ vertices, triangles, twins, markers, areaTypes, heights }, { deferGraph: true });
  return links.length > 0 ? placeLinks(mesh, links) : mesh;
}

function readCoordinates({ view, offset }: Body, start: number, count: number): Float64Array {
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const value = view.getFloat64(start + 8 * i, true);
    if (!(Math.abs(value) <= MAX_MAGNITUDE)) {
      rejectByte(offset + start + 8 * i, `a coordinate is ${value}; it must be finite, within ±1e15`);
    }
    values[i] = value;
  }
  return values;
}

function readTriangles({ view, offset }: Body, vertices: Float64Array): Uint32Array {
  const triangles = new Uint32Array(view.byteLength / 4);
  const vertexCount = vertices.length / 2;
  for (let edge = 0; edge < triangles.length; edge++) {
    const vertex = view.getUint32(4 * edge, true);
    if (vertex >= vertexCount)
      rejectByte(offset + 4 * edge, `vertex ${vertex} is out of range; there are ${vertexCount}`);
    triangles[edge] = vertex;
  }
  for (let edge = 0; edge < triangles.length; edge += 3) {
    const a = 2 * triangles[edge];
    const b = 2 * triangles[edge + 1];
    const c = 2 * triangles[edge + 2];
    if (!(orient(vertices[a], vertices[a + 1], vertices[b], vertices[b + 1], vertices[c], vertices[c + 1]) > 0)) {
      rejectByte(offset + 4 * edge, `triangle ${edge / 3} is flat or wound clockwise; its area must be positive`);
    }
  }
  return triangles;
}

function readTwins({ view, offset }: Body, triangles: Uint32Array): Int32Array {
  const twins = new Int32Array(triangles.length).fill(RIM);
  const triangleCount = triangles.length / 3;
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] !== RIM) continue;
    const at = 4 * slotOf(edge);
    const neighbour = view.getUint32(at, true);
    if (neighbour === NO_NEIGHBOUR) continue;
    if (neighbour >= triangleCount)
      rejectByte(offset + at, `neighbour ${neighbour} is out of range; there are ${triangleCount} triangles`);
    const end = triangles[nextEdge(edge)];
    const first = 3 * neighbour;
    const twin = triangles[first] === end ? first : triangles[first + 1] === end ? first + 1 : first + 2;
    const sharesEdge = triangles[twin] === end && triangles[nextEdge(twin)] === triangles[edge];
    if (!sharesEdge || view.getUint32(4 * slotOf(twin), true) !== triangleOf(edge)) {
      rejectByte(
        offset + at,
        `triangle ${triangleOf(edge)} and its neighbour ${neighbour} must share that edge and name each other`,
      );
    }
    twins[edge] = twin;
    twins[twin] = edge;
  }
  return twins;
}

/** Gives the markers, and closes each tagged edge in `twins`. */
function raiseWalls(body: Body | undefined, twins: Int32Array): Int32Array {
  const markers = new Int32Array(twins.length);
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    const tag = body ? body.view.getInt32(4 * slotOf(edge), true) : 0;
    if (twin === RIM) markers[edge] = tag || PLAIN_WALL;
    else if (body && tag !== 0) {
      if (body.view.getInt32(4 * slotOf(twin), true) === 0) {
        rejectByte(body.offset + 4 * slotOf(edge), `the wall tagged ${tag} is open from its other side`);
      }
      markers[edge] = tag;
      twins[edge] = acrossWall(twin);
    }
  }
  return markers;
}

function readAreaTypes(body: Body | undefined, count: number): Uint8Array {
  if (!body) return new Uint8Array(count);
  const types = new Uint8Array(body.view.buffer, body.view.byteOffset, count).slice();
  if (types.includes(255)) rejectByte(body.offset + types.indexOf(255), 'an area type is 255; it must be 0 to 254');
  return types;
}

function readLinks(sections: Map<Section, Body>): Link[] {
  const count = Math.ceil((sections.get(Section.Links)?.view.byteLength ?? 0) / Bytes.Link);
  const body = findSection(sections, Section.Links, Bytes.Link * count);
  if (!body) return [];
  return Array.from({ length: count }, (_, link) => {
    const at = Bytes.Link * link;
    const [x, y, z, toX, toY, toZ, cost] = readCoordinates(body, at, 7);
    if (cost < 0) rejectByte(body.offset + at + 48, `link ${link} costs ${cost}; it must be 0 or more`);
    return { from: { x, y, z }, to: { x: toX, y: toY, z: toZ }, cost, twoWay: (body.view.getUint8(at + 56) & 1) === 1 };
  });
}
