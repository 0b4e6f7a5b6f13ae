import type { PhaseName } from './phases.js';

/** What `assembly/index.ts` exports, where each is described. A `row` is an address. */
export interface Kernel extends Record<PhaseName, (chunk: number, argument: number) => void> {
  useWorkspace(address: number, thread: number): void;
  logChunk(chunk: number, what: number, log: number, isBack: number): void;
  compareColumn(mirror: number, first: number, count: number, shift: number, what: number): void;
  differs(one: number, other: number, bytes: number): number;
  markWritten(id: number, what: number): void;
  sortByKey(): number;
  noticeIntruders(chunk: number): void;
  moveRow(from: number, to: number): void;
  solveSeamContacts(chunk: number, pass: number): void;
  copyField(offset: number, count: number, isDouble: number, isBack: number): void;
  mixWords(bytes: number): void;

  hasPassedWaypoint(row: number): number;
  listNeighbours(row: number): number;
  listNear(row: number, range: number): number;
  slide(row: number, x: number, y: number): void;
  weighCandidates(row: number, neighbourCount: number): number;
  step(row: number, x: number, y: number): number;
  touchGround(row: number): void;
  triangleUnder(row: number): number;
  castRay(row: number, dx: number, dy: number): number;
  heightIn(tri: number, x: number, y: number): number;
}
