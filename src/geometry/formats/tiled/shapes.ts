// The outlines of Tiled's objects. All lengths are pixels, with y down.
import type { Point } from '../../primitives/point.js';
import { unitVectorOfDegrees } from '../../primitives/rotation.js';
import { asNumber, asPoint, type Field, isPresent, itemsOf } from '../json.js';

/** In all the shapes of a map. */
export const MAX_POINTS = 2_000_000;

/** Ellipses and capsules get four times as many sides. */
const SIDES_PER_QUARTER = 6;

/** A ring, or a polyline. */
export interface Shape {
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/** Looks up a field of an object, which may come from its template. */
export type ObjectFields = (key: string) => Field;

export function mapShape({ points, closed }: Shape, move: (point: Point) => Point): Shape {
  return { points: points.map(move), closed };
}

export function rectangle(minX: number, minY: number, maxX: number, maxY: number): Shape {
  const points = [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
  return { points, closed: true };
}

/** A box with elliptical corners. Its sides touch the curve from outside, so that a path never enters the true shape. */
function roundedBox(width: number, height: number, radiusX: number, radiusY: number): Shape {
  const step = 90 / SIDES_PER_QUARTER;
  const reach = 1 / unitVectorOfDegrees(step / 2).x;
  // Rounding must not open a crack between the box and a neighbour that it touches.
  const inset = (along: number) => (Math.abs(along) * reach > 1 - 1e-9 ? 0 : 1 - Math.abs(along) * reach);
  const points = Array.from({ length: 4 * SIDES_PER_QUARTER }, (_, i) => {
    const { x, y } = unitVectorOfDegrees((i + 0.5) * step);
    const insetX = radiusX * inset(x);
    const insetY = radiusY * inset(y);
    return { x: x > 0 ? width - insetX : insetX, y: y > 0 ? height - insetY : insetY };
  });
  return { points, closed: true };
}

/** The outline before the object's position and rotation apply; null for what has none, such as a point or text. */
function readOutline(object: ObjectFields): Shape | null {
  for (const kind of ['polygon', 'polyline']) {
    if (!isPresent(object(kind))) continue;
    const points = itemsOf(object(kind)).map(asPoint);
    return points.length < 2 ? null : { points, closed: kind === 'polygon' && points.length > 2 };
  }
  const width = asNumber(object('width'), 0);
  const height = asNumber(object('height'), 0);
  if (object('point').value || object('text').value || (width === 0 && height === 0)) return null;
  if (width === 0 || height === 0)
    return {
      points: [
        { x: 0, y: 0 },
        { x: width, y: height },
      ],
      closed: false,
    };
  if (object('ellipse').value) return roundedBox(width, height, width / 2, height / 2);
  const radius = Math.min(width, height) / 2;
  return object('capsule').value ? roundedBox(width, height, radius, radius) : rectangle(0, 0, width, height);
}

/** Gives the pixel at which a position in an object's own coordinates is drawn. */
type Projection = (point: Point) => Point;

/** Turns a shape clockwise by the object's rotation, and moves it to where the object's position is drawn. */
export function placeShape(shape: Shape, object: ObjectFields, project: Projection): Shape {
  const origin = project({ x: asNumber(object('x'), 0), y: asNumber(object('y'), 0) });
  const { x: cos, y: sin } = unitVectorOfDegrees(asNumber(object('rotation'), 0));
  return mapShape(shape, ({ x, y }) => ({ x: origin.x + (x * cos - y * sin), y: origin.y + (x * sin + y * cos) }));
}

/** The outline of an object that is no tile, as drawn: Tiled projects it first, and turns it on the screen. */
export function drawObject(object: ObjectFields, project: Projection): Shape[] {
  const outline = readOutline(object);
  if (!outline) return [];
  const zero = project({ x: 0, y: 0 });
  const projected = mapShape(outline, (point) => {
    const { x, y } = project(point);
    return { x: x - zero.x, y: y - zero.y };
  });
  return [placeShape(projected, object, project)];
}
