import { withRoom } from './arrays.js';

/** A set of small whole numbers that lists them in order of arrival, and is emptied in proportion to its size. */
export interface SlotSet {
  readonly items: number[];
  flags: Uint8Array;
}

export function createSlotSet(): SlotSet {
  return { items: [], flags: new Uint8Array(64) };
}

export function hasSlot({ flags }: SlotSet, slot: number): boolean {
  return slot < flags.length && flags[slot] === 1;
}

/** Adds the slot, and says whether it is new. */
export function addSlot(set: SlotSet, slot: number): boolean {
  if (slot >= set.flags.length) set.flags = withRoom(set.flags, slot + 1);
  if (set.flags[slot] === 1) return false;
  set.flags[slot] = 1;
  set.items.push(slot);
  return true;
}

export function clearSlots({ items, flags }: SlotSet): void {
  // Popping keeps the list's storage, which setting its length would give up.
  while (items.length > 0) flags[items.pop() as number] = 0;
}
