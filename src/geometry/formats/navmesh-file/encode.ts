import { checkNavMesh } from '../../navmesh/check.js';
import { acrossWall, isLive, type NavMesh, RIM } from '../../navmesh/mesh.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { Bytes, MAGIC, NO_NEIGHBOUR, Section, slotOf, VERSION } from './layout.js';

interface SectionWriter {
  readonly type: Section;
  readonly size: number;
  readonly write: (body: DataView, mesh: NavMesh) => void;
}

/**
 * Saves a mesh as a `.navmesh` file of version 1. Area types, heights and links go in optional sections, so that
 * other readers still load the floor plan. The same mesh always gives the same bytes.
 *
 * @throws NavError `INVALID_ARGUMENT`
 */
export function encodeNavMesh(mesh: NavMesh): Uint8Array<ArrayBuffer> {
  checkNavMesh(mesh, 'mesh');
  if (isLive(mesh)) return encodeNavMesh(mesh.freeze());
  const sections = listSections(mesh);
  let offset = Bytes.Header + Bytes.Row * sections.length;
  const bytes = new Uint8Array(sections.reduce((total, { size }) => total + size, offset));
  const file = new DataView(bytes.buffer);
  bytes.set(Array.from(MAGIC, (letter) => letter.charCodeAt(0)));
  file.setUint32(8, VERSION, true);
  file.setUint32(12, sections.length, true);
  sections.forEach(({ type, size, write }, i) => {
    const row = Bytes.Header + Bytes.Row * i;
    file.setUint32(row, type, true);
    file.setBigUint64(row + 8, BigInt(offset), true);
    file.setBigUint64(row + 16, BigInt(size), true);
    write(new DataView(bytes.buffer, offset, size), mesh);
    offset += size;
  });
  return bytes;
}

function listSections({ vertices, triangleCount, areaTypes, heights, links }: NavMesh): SectionWriter[] {
  const sections: SectionWriter[] = [
    { type: Section.Meta, size: Bytes.Meta, write: writeMeta },
    { type: Section.Vertices, size: 8 * vertices.length, write: (body) => writeDoubles(body, 0, vertices) },
    { type: Section.Triangles, size: 12 * triangleCount, write: writeTriangles },
    { type: Section.Adjacency, size: 12 * triangleCount, write: writeAdjacency },
    { type: Section.EdgeMarkers, size: 12 * triangleCount, write: writeMarkers },
    { type: Section.TriangleInfo, size: Bytes.TriangleInfo * triangleCount, write: writeTriangleInfo },
  ];
  if (areaTypes.some((type) => type !== 0)) {
    sections.push({ type: Section.AreaTypes, size: triangleCount, write: writeAreaTypes });
  }
  if (heights) {
    sections.push({ type: Section.Heights, size: 8 * heights.length, write: (body) => writeDoubles(body, 0, heights) });
  }
  if (links.count > 0) sections.push({ type: Section.Links, size: Bytes.Link * links.count, write: writeLinks });
  return sections;
}

function writeDoubles(body: DataView, start: number, values: ArrayLike<number>): void {
  for (let i = 0; i < values.length; i++) body.setFloat64(start + 8 * i, values[i], true);
}

function writeMeta(body: DataView, { vertices, triangleCount, regionCount, bounds }: NavMesh): void {
  body.setUint32(0, vertices.length / 2, true);
  body.setUint32(4, triangleCount, true);
  body.setUint32(8, regionCount, true);
  writeDoubles(body, 16, [bounds.minX, bounds.minY, bounds.maxX, bounds.maxY]);
}

function writeTriangles(body: DataView, { triangles }: NavMesh): void {
  for (let edge = 0; edge < triangles.length; edge++) body.setUint32(4 * edge, triangles[edge], true);
}

function writeAdjacency(body: DataView, { twins }: NavMesh): void {
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    const neighbour = twin === RIM ? NO_NEIGHBOUR : triangleOf(twin < 0 ? acrossWall(twin) : twin);
    body.setUint32(4 * slotOf(edge), neighbour, true);
  }
}

function writeMarkers(body: DataView, { markers }: NavMesh): void {
  for (let edge = 0; edge < markers.length; edge++) body.setInt32(4 * slotOf(edge), markers[edge], true);
}

function writeTriangleInfo(body: DataView, { triangleCount, areas, centroids, regions }: NavMesh): void {
  for (let tri = 0; tri < triangleCount; tri++) {
    const at = Bytes.TriangleInfo * tri;
    body.setFloat64(at, areas[tri], true);
    body.setFloat64(at + 8, centroids[2 * tri], true);
    body.setFloat64(at + 16, centroids[2 * tri + 1], true);
    body.setUint32(at + 24, regions[tri], true);
  }
}

function writeAreaTypes(body: DataView, { areaTypes }: NavMesh): void {
  new Uint8Array(body.buffer).set(areaTypes, body.byteOffset);
}

function writeLinks(body: DataView, { links }: NavMesh): void {
  for (let link = 0; link < links.count; link++) {
    const at = Bytes.Link * link;
    writeDoubles(body, at, links.points.subarray(6 * link, 6 * link + 6));
    body.setFloat64(at + 48, links.costs[link], true);
    body.setUint32(at + 56, links.twoWay[link], true);
  }
}
