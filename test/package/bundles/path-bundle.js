export { decodeNavMesh, findPath } from 'bitnav';
