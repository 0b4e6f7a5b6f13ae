/** A set of small integers that is emptied in constant time: `item` is in it when `stamps[item] === stamp`. */
export interface Marks {
  stamps: Int32Array;
  stamp: number;
}

const enum Stamp {
  /** Engines keep whole numbers up to here unboxed. */
  Last = 0x3fff_ffff,
}

export function createMarks(): Marks {
  return { stamps: new Int32Array(0), stamp: 0 };
}

/** Empties the set, and makes room for items below `size`. */
export function clearMarks(marks: Marks, size: number): void {
  if (marks.stamps.length < size || marks.stamp === Stamp.Last) {
    marks.stamps = new Int32Array(size + (size >> 2));
    marks.stamp = 0;
  }
  marks.stamp++;
}

/** Adds the item, and says whether it is new. */
export function mark({ stamps, stamp }: Marks, item: number): boolean {
  if (stamps[item] === stamp) return false;
  stamps[item] = stamp;
  return true;
}
