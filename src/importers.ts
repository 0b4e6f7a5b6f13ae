// The entry `bitnav/importers`: readers of editors' files. Their parsers stay out of the other entries.
export { type BuildMapOptions, buildMap } from './geometry/formats/build-map.js';
export type { FileSource } from './geometry/formats/files.js';
export { type GltfOptions, parseGltf } from './geometry/formats/gltf/gltf.js';
export { type LdtkOptions, type PlacedGrid, parseLdtk } from './geometry/formats/ldtk.js';
export { parseObj } from './geometry/formats/obj.js';
export { type MapFile, type ReadMapOptions, readMap } from './geometry/formats/read-map.js';
export type { TiledOptions } from './geometry/formats/tiled/selection.js';
export { parseTiled } from './geometry/formats/tiled/tiled.js';
export type { FileSurface } from './geometry/navmesh/surfaces/from-triangles.js';
