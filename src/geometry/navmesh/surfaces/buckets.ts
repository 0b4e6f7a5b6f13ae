/** A hash table of item numbers under keys of three whole numbers. Keys may collide: the caller compares items. */
export interface Buckets {
  /** Bucket -> its newest item, or -1. */
  readonly first: Int32Array;
  /** Item -> the next in its bucket, or -1. */
  readonly next: Int32Array;
}

export function createBuckets(capacity: number): Buckets {
  return { first: new Int32Array(2 << (32 - Math.clz32(capacity))).fill(-1), next: new Int32Array(capacity) };
}

export function bucketOf({ first }: Buckets, a: number, b: number, c: number): number {
  return stir(stir(stir(a) ^ b) ^ c) & (first.length - 1);
}

export function addToBucket({ first, next }: Buckets, bucket: number, item: number): void {
  next[item] = first[bucket];
  first[bucket] = item;
}

function stir(bits: number): number {
  const product = Math.imul(bits, 0x9e3779b1);
  return product ^ (product >>> 15);
}
