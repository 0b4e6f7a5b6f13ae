import { withRoom } from './arrays.js';

/** A binary min-heap of integers. Slot 0 holds the least key; setting `size` to 0 empties it. */
export interface Heap {
  keys: Float64Array;
  items: Int32Array;
  size: number;
}

/** The heap grows past `capacity` when it must. */
export function createHeap(capacity = 64): Heap {
  return { keys: new Float64Array(capacity), items: new Int32Array(capacity), size: 0 };
}

export function pushHeap(heap: Heap, item: number, key: number): void {
  if (heap.size === heap.keys.length) growHeap(heap);
  const { keys, items } = heap;
  let slot = heap.size++;
  while (slot > 0) {
    const parent = (slot - 1) >> 1;
    if (keys[parent] <= key) break;
    keys[slot] = keys[parent];
    items[slot] = items[parent];
    slot = parent;
  }
  keys[slot] = key;
  items[slot] = item;
}

/** Removes and returns the item with the least key. The heap must not be empty. */
export function popHeap(heap: Heap): number {
  const { keys, items } = heap;
  const least = items[0];
  const size = --heap.size;
  const key = keys[size];
  let slot = 0;
  for (let child = 1; child < size; child = 2 * slot + 1) {
    // Slot `size` still holds the key being placed, so reading one past the end does no harm.
    if (keys[child + 1] < keys[child]) child++;
    if (key <= keys[child]) break;
    keys[slot] = keys[child];
    items[slot] = items[child];
    slot = child;
  }
  keys[slot] = key;
  items[slot] = items[size];
  return least;
}

function growHeap(heap: Heap): void {
  heap.keys = withRoom(heap.keys, heap.size + 1);
  heap.items = withRoom(heap.items, heap.size + 1);
}
