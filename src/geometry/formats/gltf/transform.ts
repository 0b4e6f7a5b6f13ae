// A node's place in the world.
import { couldBeFloat32, float32Error } from '../../navmesh/surfaces/rounding.js';
import { asNumber, type Field, get, isPresent, itemsOf, rejectField } from '../json.js';

type Vector = readonly number[];

export interface Transform {
  /** Where the x, y and z axes point. */
  readonly axes: readonly Vector[];
  readonly origin: Vector;
  /** How far rounding in the file may have moved the origin. */
  readonly error: number;
}

export const IDENTITY: Transform = {
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  origin: [0, 0, 0],
  error: 0,
};

/** The node's own transform, inside its parent's. */
export function compose(parent: Transform, node: Field): Transform {
  const [x, y, z, offset] = readColumns(node);
  const rounded = offset.filter((value) => couldBeFloat32(value));
  return {
    axes: [x, y, z].map((axis) => turn(parent, axis)),
    origin: turn(parent, offset).map((value, i) => value + parent.origin[i]),
    error: parent.error + stretchOf(parent) * float32Error(rounded),
  };
}

/** Moves x, y, z triples in place. */
export function applyTransform({ axes: [u, v, w], origin }: Transform, points: Float64Array): void {
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    for (let i = 0; i < 3; i++) points[at + i] = x * u[i] + y * v[i] + z * w[i] + origin[i];
  }
}

/** The length of the longest axis. */
export function stretchOf({ axes }: Transform): number {
  return Math.sqrt(Math.max(...axes.map(([x, y, z]) => x * x + y * y + z * z)));
}

export function isMirrored({ axes: [u, v, w] }: Transform): boolean {
  return (
    u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) + u[2] * (v[0] * w[1] - v[1] * w[0]) < 0
  );
}

function turn({ axes: [u, v, w] }: Transform, [x, y, z]: Vector): Vector {
  return [0, 1, 2].map((i) => x * u[i] + y * v[i] + z * w[i]);
}

/** The three axes and the offset: from a matrix, or from a scale, then a rotation, then a translation. */
function readColumns(node: Field): Vector[] {
  if (isPresent(get(node, 'matrix'))) {
    const matrix = readNumbers(get(node, 'matrix'), 16, []);
    return [0, 4, 8, 12].map((first) => matrix.slice(first, first + 3));
  }
  const scale = readNumbers(get(node, 'scale'), 3, [1, 1, 1]);
  const [x, y, z, w] = readNumbers(get(node, 'rotation'), 4, [0, 0, 0, 1]);
  // Exactly 2 for a unit quaternion, which a rounded one is not.
  const k = 2 / (x * x + y * y + z * z + w * w);
  if (k === Infinity) rejectField(get(node, 'rotation'), 'a unit quaternion');
  const axes = [
    [1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
    [k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)],
    [k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)],
  ];
  const scaled = axes.map((axis, i) => axis.map((value) => value * scale[i]));
  return [...scaled, readNumbers(get(node, 'translation'), 3, [0, 0, 0])];
}

function readNumbers(field: Field, count: number, fallback: Vector): Vector {
  const numbers = isPresent(field) ? itemsOf(field).map((item) => asNumber(item)) : fallback;
  return numbers.length === count ? numbers : rejectField(field, `${count} numbers`);
}
