// The mover. `../exports.ts` describes these to TypeScript.
export { aim } from './aim';
export { compareColumn, differs, markWritten } from './compare';
export { listContacts, planMoves } from './contacts';
export { accelerate, turn } from './drive';
export { castRay, heightIn, touchGround, triangleUnder } from './ground';
export { useWorkspace } from './memory';
export { move } from './move';
export { listNear, noticeIntruders } from './neighbours';
export { packResults, publish } from './publish';
export { layStrip, liftStrip, moveRow, renumberRows } from './reorder';
export { slide, step } from './slide';
export { copyField, mixWords } from './snapshot';
export { solveInnerContacts, solveSeamContacts } from './solver';
export { fillSlots, findKeys, sortByKey } from './sort';
export { listNeighbours, think, weighCandidates } from './think';
export { logChunk } from './undo';
export { hasPassedWaypoint, watchProgress } from './watch';
