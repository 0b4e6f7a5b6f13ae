// The mover. `../exports.ts` describes these to TypeScript.
export { aim } from './aim';
export { compareColumn, markWritten } from './compare';
export { listContacts, planMoves, solveInnerContacts, solveSeamContacts } from './contacts';
export { accelerate, turn } from './drive';
export { castRay, heightIn, touchGround, triangleUnder } from './ground';
export { useWorkspace } from './memory';
export { move } from './move';
export { noticeIntruders } from './neighbours';
export { publish } from './publish';
export { step } from './slide';
export { fillSlots, findKeys, moveRow, reorderRows, sortByKey } from './sort';
export { listNeighbours, think, weighCandidates } from './think';
export { hasPassedWaypoint, watchProgress } from './watch';
