/** Works on one chunk of rows or slots. It writes only to that chunk, so chunks may run in any order, or at once. */
export type Phase = (chunk: number, argument: number) => void;

/** What `assembly/index.ts` exports, where each is described. A `row` is an address. */
export interface Kernel {
  watchProgress: Phase;
  aim: Phase;
  findKeys: Phase;
  fillSlots: Phase;
  noticeIntruders: Phase;
  think: Phase;
  accelerate: Phase;
  turn: Phase;
  planMoves: Phase;
  listContacts: Phase;
  solveInnerContacts: Phase;
  move: Phase;
  publish: Phase;

  useWorkspace(address: number): void;
  compareColumn(mirror: number, count: number, shift: number, what: number): void;
  markWritten(id: number, what: number): void;
  sortByKey(): number;
  reorderRows(): void;
  moveRow(from: number, to: number): void;
  solveSeamContacts(chunk: number, evenly: number): void;

  hasPassedWaypoint(row: number): number;
  listNeighbours(row: number): number;
  weighCandidates(row: number, neighbourCount: number): number;
  step(row: number, x: number, y: number): number;
  touchGround(row: number): void;
  triangleUnder(row: number): number;
  castRay(row: number, dx: number, dy: number): number;
  heightIn(tri: number, x: number, y: number): number;
}
