export { type Fixture, formatFixture, parseFixture } from './fixture.js';
export { decodeNavMesh } from './navmesh-file/decode.js';
export { encodeNavMesh } from './navmesh-file/encode.js';
export { navMeshToSvg, type SvgOptions } from './svg.js';
export type { TextFile } from './text.js';
export { parseGrid } from './text-grid.js';
export { formatEle, formatNode, formatPoly } from './triangle/format.js';
export { type EleFile, type PolyFile, parseEle, parsePoly } from './triangle/parse.js';
