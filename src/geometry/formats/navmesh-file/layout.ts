// The `.navmesh` format, version 1: see docs/formats.md. All numbers are little-endian.

export const MAGIC = 'RSNAVMSH';
export const VERSION = 1;
export const NO_NEIGHBOUR = 0xffffffff;

export const enum Bytes {
  Header = 16,
  Row = 24,
  Meta = 48,
  TriangleInfo = 28,
  Link = 64,
}

export const enum Section {
  Meta = 1,
  Vertices = 2,
  Triangles = 3,
  Adjacency = 4,
  EdgeMarkers = 5,
  TriangleInfo = 6,
  // bitnav's own, which other readers skip. A layout never changes: a new one gets a new number.
  AreaTypes = 0x42490000,
  Heights = 0x42490001,
  Links = 0x42490002,
}

/** The file gives an edge the slot of the vertex that faces it; a half-edge has that of the vertex it leaves. */
export { previousEdge as slotOf } from '../../primitives/half-edges.js';
