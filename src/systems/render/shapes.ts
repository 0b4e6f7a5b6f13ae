// Any number of lines or triangles of one colour, in one draw call. Unlike Graphics, nothing is tessellated.
import { type Container, Mesh, MeshGeometry, Texture } from 'pixi.js';
import type { Box } from '../../geometry/primitives/point.js';
import { freeDespiteLostContext } from './lost-context.js';

export interface Shapes {
  readonly mesh: Mesh<MeshGeometry>;
  /** Corner i is at (`[2i]`, `[2i + 1]`) from the mesh's position, so float32 loses nothing on a far-off map. */
  corners: Float32Array;
  /** Counts up from 0: corners are not shared. */
  indices: Uint32Array;
  count: number;
  originX: number;
  originY: number;
}

const FIRST_CAPACITY = 96;

/** Lines are one device pixel wide at any zoom. */
export function createShapes(
  parent: Container,
  topology: 'line-list' | 'triangle-list',
  tint: number,
  alpha = 1,
): Shapes {
  const geometry = new MeshGeometry({ topology });
  geometry.batchMode = 'no-batch';
  const mesh = parent.addChild(new Mesh({ geometry, texture: Texture.WHITE, tint, alpha, visible: false }));
  mesh.once('destroyed', () => destroyGeometry(geometry));
  return { mesh, corners: new Float32Array(0), indices: new Uint32Array(0), count: 0, originX: 0, originY: 0 };
}

function destroyGeometry(geometry: MeshGeometry): void {
  const { buffers } = geometry;
  geometry.destroy();
  for (const buffer of buffers) freeDespiteLostContext(() => buffer.destroy());
}

export function beginShapes(shapes: Shapes, { minX, minY }: Box): void {
  shapes.count = 0;
  shapes.originX = minX;
  shapes.originY = minY;
}

export function addCorner(shapes: Shapes, x: number, y: number): void {
  if (shapes.count === shapes.indices.length) grow(shapes);
  shapes.corners[2 * shapes.count] = x - shapes.originX;
  shapes.corners[2 * shapes.count + 1] = y - shapes.originY;
  shapes.count++;
}

export function addLine(shapes: Shapes, fromX: number, fromY: number, toX: number, toY: number): void {
  addCorner(shapes, fromX, fromY);
  addCorner(shapes, toX, toY);
}

export function endShapes({ mesh, corners, indices, count, originX, originY }: Shapes): void {
  mesh.visible = count > 0;
  if (count === 0) return;
  mesh.position.set(originX, originY);
  const { geometry } = mesh;
  if (geometry.uvs.length < corners.length) geometry.uvs = new Float32Array(corners.length);
  geometry.positions = corners.subarray(0, 2 * count);
  if (geometry.indices.length !== count || geometry.indices.buffer !== indices.buffer) {
    geometry.indices = indices.subarray(0, count);
  }
}

function grow(shapes: Shapes): void {
  const capacity = Math.max(FIRST_CAPACITY, 2 * shapes.count);
  const corners = new Float32Array(2 * capacity);
  corners.set(shapes.corners);
  shapes.corners = corners;
  shapes.indices = new Uint32Array(capacity).map((_, i) => i);
}
