// A map as it is drawn. A drawing is never changed, only replaced, which makes undo a list of drawings.
import type { NavMesh, Point, Polygons } from 'bitnav';
import { distance } from '../shared/points.js';

export type ShapeKind = 'perimeter' | 'hole' | 'wall' | 'area';

export interface Shape {
  readonly kind: ShapeKind;
  readonly points: readonly Point[];
  /** The area type, which only an area uses. */
  readonly type: number;
}

export interface Drawing {
  readonly shapes: readonly Shape[];
  /** A mesh from a file that has no outlines to edit. */
  readonly imported?: NavMesh;
}

/** One point of one shape. */
export interface Handle {
  readonly shape: number;
  readonly point: number;
}

export function isComplete({ kind, points }: Shape): boolean {
  return points.length >= (kind === 'wall' ? 2 : 3);
}

export function toPolygons({ shapes }: Drawing): Polygons {
  const ofKind = (kind: ShapeKind) => shapes.filter((shape) => shape.kind === kind);
  const pointsOf = (kind: ShapeKind) => ofKind(kind).map(({ points }) => points);
  return {
    perimeters: pointsOf('perimeter'),
    holes: pointsOf('hole'),
    walls: pointsOf('wall'),
    areas: ofKind('area').map(({ points, type }) => ({ ring: points, type })),
  };
}

export function fromPolygons({ perimeters, holes = [], walls = [], areas = [] }: Polygons): Drawing {
  const as = (kind: ShapeKind) => (points: readonly Point[]) => ({ kind, points, type: 0 });
  return {
    shapes: [
      ...perimeters.map(as('perimeter')),
      ...holes.map(as('hole')),
      ...walls.map(as('wall')),
      ...areas.map(({ ring, type }) => ({ ...as('area')(ring), type })),
    ],
  };
}

export function nearestHandle({ shapes }: Drawing, target: Point, reach: number): Handle | null {
  let nearest: Handle | null = null;
  let least = reach;
  shapes.forEach(({ points }, shape) => {
    points.forEach((place, point) => {
      if (distance(place, target) > least) return;
      least = distance(place, target);
      nearest = { shape, point };
    });
  });
  return nearest;
}

export function withPointMoved({ shapes }: Drawing, { shape, point }: Handle, to: Point): Drawing {
  return { shapes: shapes.with(shape, { ...shapes[shape], points: shapes[shape].points.with(point, to) }) };
}

/** A shape that is left with too few points goes too. */
export function withoutPoint({ shapes }: Drawing, { shape, point }: Handle): Drawing {
  const rest = { ...shapes[shape], points: shapes[shape].points.toSpliced(point, 1) };
  return { shapes: isComplete(rest) ? shapes.with(shape, rest) : shapes.toSpliced(shape, 1) };
}
