import type { ROW } from './schema.js';

/**
 * A phase works on one chunk of rows, slots or ids, and writes only to that chunk, so chunks may run in any order, or
 * at once. With each is a field from every strip that it updates in place. With those strips put back, a chunk that was
 * cut off can be run again.
 */
export const PHASES = {
  watchProgress: ['stall'],
  aim: [],
  findKeys: [],
  fillSlots: [],
  liftStrip: [],
  layStrip: [],
  renumberRows: [],
  think: [],
  accelerate: ['velocityX', 'headingX', 'stall'],
  turn: ['velocityX', 'headingX', 'stall'],
  planMoves: ['flags', 'clearance'],
  listContacts: [],
  solveInnerContacts: [],
  move: ['x', 'velocityX', 'reviewIn', 'moveX', 'driftX', 'firstWallX', 'secondWallX', 'triangle'],
  packResults: [],
  publish: [],
} as const satisfies Record<string, readonly (keyof typeof ROW)[]>;

export type PhaseName = keyof typeof PHASES;
