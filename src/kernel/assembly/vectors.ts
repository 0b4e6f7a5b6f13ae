import { all, type Floats, greater, lesser, root } from './lanes/simd';

/** Guards a division. It is far below the square of any length in use. */
export const TINY: f32 = 1e-36;
/** Multiplying by it scatters the bits of an id. */
export const GOLDEN = <i32>0x9e3779b1;

export function dot(x: Floats, y: Floats, otherX: Floats, otherY: Floats): Floats {
  return x * otherX + y * otherY;
}

export function lengthOf(x: Floats, y: Floats): Floats {
  return root(x * x + y * y);
}

export function positive(value: Floats): Floats {
  return greater(value, all(0));
}

/** The factor that cuts a length down to a limit: 1 if it is within it. */
export function shareWithin(length: Floats, limit: Floats): Floats {
  return lesser(all(1), limit / greater(length, all(TINY)));
}

export function hypot(x: f32, y: f32): f32 {
  return sqrt<f32>(x * x + y * y);
}
