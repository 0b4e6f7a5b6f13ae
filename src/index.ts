export type { AdoptedComponents, CrowdComponents, NumberColumn, VectorComponent } from './components/components.js';
export type { CrowdEvents } from './components/events.js';
export type { Crowd, CrowdStats, CrowdWorld, KernelName } from './components/world.js';
export { type AgentOptions, addAgent, removeAgent, setCosts } from './crowd/agents.js';
export { agentsNear } from './crowd/agents-near.js';
export { createFixedStep, type FixedStep, type FixedStepOptions } from './crowd/fixed-step.js';
export { type AgentState, agentAreaType, agentState, remainingDistance, remainingPath } from './crowd/inspect.js';
export * from './crowd/obstacles/index.js';
export {
  clearGoal,
  type FollowOptions,
  finishLink,
  follow,
  type GoalOptions,
  setGoal,
  steerAgent,
} from './crowd/orders.js';
export { type MeshSwap, setNavMesh } from './crowd/remesh/set-nav-mesh.js';
export { type RestoredCrowd, restoreCrowd, saveCrowd } from './crowd/snapshot/snapshot.js';
export { tickCrowd } from './crowd/tick.js';
export { type CrowdOptions, withCrowd } from './crowd/with-crowd.js';
export * from './geometry/index.js';
export { integrateSystem } from './systems/integrate/integrate.js';
export { replanSystem } from './systems/replan/replan.js';
export { sampledVOSystem } from './systems/sampled-vo.js';
export { spatialHashSystem } from './systems/spatial-hash/spatial-hash.js';
