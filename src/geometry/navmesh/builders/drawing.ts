import { checkPointCount } from '../../cdt/cdt.js';
import { checkArray, checkInteger, checkObject } from '../../primitives/checks.js';
import type { Ring } from '../../primitives/point.js';
import { checkRing } from '../../primitives/polygon.js';
import type { Polygons } from './polygons.js';

/** What a stroke is. The first four are the `WallMarker`s. */
export const enum Kind {
  Perimeter = 1,
  Hole = 2,
  Wall = 3,
  Obstacle = 4,
  Area = 5,
}

/** Checked polygons, as one list of strokes: rings, and open polylines for walls. They are in the order of `Kind`. */
export interface Drawing {
  /** x, y for each point of each stroke. */
  readonly points: Float64Array;
  /** Stroke s has the points from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: readonly number[];
  readonly kinds: readonly Kind[];
  /** Stroke -> its area type. */
  readonly types: readonly number[];
}

export function readDrawing(polygons: Polygons): Drawing {
  checkObject(polygons, 'polygons');
  const { perimeters, holes = [], walls = [], obstacles = [], areas = [] } = polygons;
  const strokes: Ring[] = [];
  const starts = [0];
  const kinds: Kind[] = [];
  const types: number[] = [];
  const addStroke = (stroke: Ring, name: string, kind: Kind, type: number) => {
    checkArray(stroke, name);
    checkPointCount(starts[strokes.length] + stroke.length, "The list of the polygons' points");
    checkRing(stroke, name);
    // Too few points enclose nothing and block nothing.
    if (stroke.length < (kind === Kind.Wall ? 2 : 3)) return;
    starts.push(starts[strokes.length] + stroke.length);
    strokes.push(stroke);
    kinds.push(kind);
    types.push(type);
  };
  const addAll = (list: readonly Ring[], name: string, kind: Kind) => {
    checkArray(list, name);
    for (let i = 0; i < list.length; i++) addStroke(list[i], `${name}[${i}]`, kind, 0);
  };
  addAll(perimeters, 'perimeters', Kind.Perimeter);
  addAll(holes, 'holes', Kind.Hole);
  addAll(walls, 'walls', Kind.Wall);
  addAll(obstacles, 'obstacles', Kind.Obstacle);
  checkArray(areas, 'areas');
  for (let i = 0; i < areas.length; i++) {
    checkObject(areas[i], `areas[${i}]`);
    checkInteger(areas[i].type, `areas[${i}].type`, 0, 254);
    addStroke(areas[i].ring, `areas[${i}].ring`, Kind.Area, areas[i].type);
  }
  return { points: flatten(strokes, starts[strokes.length]), starts, kinds, types };
}

function flatten(strokes: readonly Ring[], pointCount: number): Float64Array {
  const points = new Float64Array(2 * pointCount);
  let at = 0;
  for (const stroke of strokes) {
    for (const { x, y } of stroke) {
      points[at++] = x;
      points[at++] = y;
    }
  }
  return points;
}
