/** Gives a function that tells whether its arguments differ from those of its last call. Its first call says yes. */
export function createChangeCheck(): (...values: unknown[]) => boolean {
  let last: unknown[] | null = null;
  return (...values) => {
    const isSame = values.length === last?.length && values.every((value, i) => value === last?.[i]);
    last = values;
    return !isSame;
  };
}
