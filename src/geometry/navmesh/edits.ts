// What follows a live mesh, such as a crowd or a drawing, reads this log to visit only what changed.
import type { Box } from '../primitives/point.js';

/** One change to a live mesh, or one repair of its search graph. */
export interface Edit {
  /** Every triangle slot in which anything changed: corners, twins, markers, area type or vacancy. */
  readonly slots: Int32Array;
  /** Every vertex that was added or moved. */
  readonly vertices: Int32Array;
  /** Holds all the ground whose floor or type changed. The triangles in `slots` may reach far beyond it. */
  readonly box: Readonly<Box>;
  /** Whether floor may have been lost or given another type. */
  readonly closes: boolean;
  /** Whether floor may have been gained or given another type. */
  readonly opens: boolean;
}

export interface EditLog {
  /** How many edits there have been. */
  version: number;
  /** The latest edits, in a ring: the one that ended version v is at `v % KEPT_EDITS`. */
  readonly recent: Edit[];
}

const KEPT_EDITS = 256;

export function createEditLog(): EditLog {
  return { version: 0, recent: [] };
}

export function recordEdit(log: EditLog, edit: Edit): void {
  log.recent[log.version++ % KEPT_EDITS] = edit;
}

/** The edits made since the log had this version, oldest first; or null if some have been forgotten. */
export function editsSince(log: EditLog, version: number): Edit[] | null {
  if (log.version - version > KEPT_EDITS) return null;
  return Array.from({ length: log.version - version }, (_, i) => log.recent[(version + i) % KEPT_EDITS]);
}
