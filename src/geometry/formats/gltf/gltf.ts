// glTF 2.0, as text or binary: the triangles of a scene, in the places where its nodes put them.
import type { FileSurface } from '../../navmesh/surfaces/from-triangles.js';
import { float32Error } from '../../navmesh/surfaces/rounding.js';
import { MAX_COUNT } from '../../navmesh/surfaces/stitch.js';
import { checkObject, isCoordinate, refuse, show } from '../../primitives/checks.js';
import { checkFileSource, type FileSource } from '../files.js';
import { asInteger, type Field, failAt, get, isPresent, itemsOf } from '../json.js';
import { checkLimit, rejectFile, type TextFile } from '../text.js';
import { checkIndex, countOf, readAccessor, stepOf } from './accessors.js';
import { type Document, follow, openDocument } from './container.js';
import { checkSupport, refuseCompression } from './extensions.js';
import { placeMeshes } from './nodes.js';
import { applyTransform, isMirrored, stretchOf, type Transform } from './transform.js';

/** Options of {@link parseGltf}. */
export interface GltfOptions {
  /** Reads only the nodes of this name, with all that is under them. Default: the whole scene. */
  readonly node?: string;
  /** Supplies the bytes of the `.bin` files that a `.gltf` refers to. */
  readonly files?: FileSource;
}

/** Lower modes are points and lines. */
const enum Mode {
  Triangles = 4,
  Strip,
  Fan,
}

/** A primitive of a mesh, as one node shows it. */
interface Part {
  readonly mode: Mode;
  readonly positions: Field;
  readonly indices: Field | null;
  readonly faceCount: number;
  readonly transform: Transform;
}

/** Nodes can repeat a mesh, so a small file can ask for very many. */
const MAX_PRIMITIVES = 1_000_000;

/**
 * Reads the triangles of a `.glb` or `.gltf` file's default scene, or of one node, in world coordinates with y up.
 * Materials, points, lines, skins and morph targets are skipped.
 *
 * @throws NavError `INVALID_FILE`; `NOT_FOUND` for a node or a buffer's file; `UNSUPPORTED` for Draco or meshopt
 * compression, GPU instances and glTF 1; `LIMIT_EXCEEDED` past 16 million vertices or faces.
 */
export function parseGltf(file: TextFile, options: GltfOptions = {}): FileSurface {
  checkObject(options, 'options');
  const { node, files } = options;
  if (node !== undefined && typeof node !== 'string') refuse('options.node', node, "a node's name");
  checkFileSource(files);
  const document = openDocument(file, files);
  checkSupport(document.root);

  const where = node === undefined ? 'The scene' : `The node ${show(node)}`;
  const placed = placeMeshes(document, node);
  let primitiveCount = 0;
  const parts = placed.flatMap(({ mesh, transform }) => {
    const primitives = itemsOf(get(mesh, 'primitives'));
    primitiveCount += primitives.length;
    checkLimit(where, primitiveCount, MAX_PRIMITIVES, 'primitives');
    return primitives.flatMap((primitive) => describePart(document, primitive, transform) ?? []);
  });
  const vertexCount = parts.reduce((sum, part) => sum + countOf(part.positions), 0);
  const faceCount = parts.reduce((sum, part) => sum + part.faceCount, 0);
  checkLimit(where, vertexCount, MAX_COUNT, 'vertices');
  checkLimit(where, faceCount, MAX_COUNT, 'faces');
  if (faceCount === 0) rejectFile(where, 'it has no triangles');

  const surface = {
    positions: new Float64Array(3 * vertexCount),
    indices: new Uint32Array(3 * faceCount),
    precision: 0,
  };
  let firstVertex = 0;
  let firstFace = 0;
  for (const part of parts) {
    const { points, error } = readPoints(document, part);
    surface.positions.set(points, 3 * firstVertex);
    surface.indices.set(readFaces(document, part, firstVertex), 3 * firstFace);
    surface.precision = Math.max(surface.precision, error);
    firstVertex += countOf(part.positions);
    firstFace += part.faceCount;
  }
  return surface;
}

/** Null if the primitive has no faces. */
function describePart(document: Document, primitive: Field, transform: Transform): Part | null {
  const mode = asInteger(get(primitive, 'mode'), 0, Mode.Fan, Mode.Triangles);
  const attribute = get(get(primitive, 'attributes'), 'POSITION');
  if (mode < Mode.Triangles || !isPresent(attribute)) return null;
  const positions = follow(document, 'accessors', attribute);
  if (!isPresent(get(positions, 'bufferView'))) refuseCompression(primitive);
  const reference = get(primitive, 'indices');
  const indices = isPresent(reference) ? follow(document, 'accessors', reference) : null;
  const cornerCount = countOf(indices ?? positions);
  const faceCount = mode === Mode.Triangles ? cornerCount / 3 : cornerCount - 2;
  if (!Number.isInteger(faceCount))
    failAt(primitive, 'INVALID_FILE', `has ${cornerCount} corners, which is no multiple of 3`);
  return faceCount > 0 ? { mode, positions, indices, faceCount, transform } : null;
}

/** The part's vertices in the world, and how far rounding may have moved them. */
function readPoints(document: Document, { positions, transform }: Part): { points: Float64Array; error: number } {
  const points = readAccessor(document, positions, 'VEC3');
  const error = transform.error + stretchOf(transform) * (stepOf(positions) / 2 || float32Error(points));
  applyTransform(transform, points);
  if (!points.every(isCoordinate)) failAt(positions, 'INVALID_FILE', 'is moved beyond ±1e15 by its nodes');
  return { points, error };
}

function readFaces(document: Document, part: Part, firstVertex: number): Uint32Array {
  const { mode, indices, faceCount } = part;
  const vertexCount = countOf(part.positions);
  const corners = indices && readAccessor(document, indices, 'SCALAR');
  if (indices && corners) for (const corner of corners) checkIndex(indices, corner, vertexCount);
  const vertexAt = (corner: number) => firstVertex + (corners ? corners[corner] : corner);
  const mirrors = isMirrored(part.transform);
  const faces = new Uint32Array(3 * faceCount);
  for (let face = 0; face < faceCount; face++) {
    const first = mode === Mode.Triangles ? 3 * face : face;
    const isReversed = mirrors !== (mode === Mode.Strip && face % 2 === 1);
    faces[3 * face] = vertexAt(mode === Mode.Fan ? 0 : first);
    faces[3 * face + 1] = vertexAt(first + (isReversed ? 2 : 1));
    faces[3 * face + 2] = vertexAt(first + (isReversed ? 1 : 2));
  }
  return faces;
}
