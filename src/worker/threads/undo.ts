import { Undo } from '../../kernel/constants.js';
import { ROW_OFFSETS, STRIP_BYTES } from '../../kernel/records.generated.js';
import type { Task } from '../../kernel/threads.js';

function stripsOf(...fields: (keyof typeof ROW_OFFSETS)[]): number {
  return fields.reduce((strips, field) => strips | (1 << Math.floor(ROW_OFFSETS[field] / STRIP_BYTES)), 0);
}

/** In the order by which the board numbers them. */
export function listTasks(): Task[] {
  return Object.keys(listUndos()) as Task[];
}

/**
 * What each phase updates in place, as `Undo` bits. With that put back, a chunk that was cut off can be run again. All
 * else that a phase writes follows from what it leaves alone.
 */
export function listUndos(): Record<Task, number> {
  const driving = stripsOf('velocityX', 'headingX', 'stall');
  return {
    screenColumns: 0,
    watchProgress: stripsOf('closest', 'stall', 'reviewIn'),
    aim: 0,
    findKeys: 0,
    fillSlots: 0,
    liftStrip: 0,
    layStrip: 0,
    renumberRows: 0,
    think: stripsOf('thinkAt'),
    accelerate: driving,
    turn: driving,
    planMoves: stripsOf('flags', 'clearance'),
    listContacts: 0,
    solveInnerContacts: Undo.Moves,
    move: stripsOf('x', 'velocityX', 'flags', 'reviewIn', 'moveX', 'driftX', 'leeway', 'secondWallX', 'triangle'),
    packResults: 0,
    publish: 0,
  };
}
