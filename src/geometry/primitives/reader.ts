/** A place in a list of numbers that is read from start to end. */
export interface Reader {
  readonly numbers: Float64Array;
  at: number;
}

export function next(reader: Reader): number {
  return reader.numbers[reader.at++];
}

export function take(reader: Reader, count: number): Float64Array {
  reader.at += count;
  return reader.numbers.subarray(reader.at - count, reader.at);
}

/** Reads a count, and then that many items. */
export function readList<Item>(reader: Reader, readItem: (reader: Reader) => Item): Item[] {
  return Array.from({ length: next(reader) }, () => readItem(reader));
}
