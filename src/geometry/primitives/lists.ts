/** The list kept under a key. A key that has none gets an empty one. */
export function listOf<Item>(lists: Map<number, Item[]>, key: number): Item[] {
  const list = lists.get(key) ?? [];
  if (list.length === 0) lists.set(key, list);
  return list;
}

/** As the method of ES2023, which Firefox 102 lacks. */
export function findLastIndex<Item>(list: ArrayLike<Item>, test: (item: Item) => boolean): number {
  let index = list.length - 1;
  while (index >= 0 && !test(list[index])) index--;
  return index;
}

export function findLast<Item>(list: ArrayLike<Item>, test: (item: Item) => boolean): Item | undefined {
  return list[findLastIndex(list, test)];
}
