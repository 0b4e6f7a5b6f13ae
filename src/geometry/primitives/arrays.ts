type NumberArray = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

/** The array itself if it has `length` slots, else a copy at least twice as long, with zeros in the new slots. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  grown.set(array);
  return grown;
}

/** The array itself if it has `length` slots, else a copy of just that length, with `filler` in the new slots. */
export function resized<Numbers extends NumberArray>(array: Numbers, length: number, filler = 0): Numbers {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Numbers)(length);
  grown.set(array);
  if (filler !== 0) grown.fill(filler, array.length);
  return grown;
}
