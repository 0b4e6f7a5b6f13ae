export type { AdoptedComponents, CrowdComponents, NumberColumn, VectorComponent } from './components/components.js';
export type { BlockedReason, CrowdEvents } from './components/events.js';
export type { Crowd, CrowdStats, CrowdWorld } from './components/world.js';
export { type AgentOptions, addAgent, removeAgent, setCosts, setSpeeds } from './crowd/agents.js';
export { agentsNear, type NearOptions } from './crowd/agents-near.js';
export { type ApproachOptions, approach } from './crowd/approach.js';
export { createFixedStep, type FixedStep, type FixedStepOptions } from './crowd/fixed-step.js';
export { type FleeOptions, flee } from './crowd/flee.js';
export { holdPosition } from './crowd/hold-position.js';
export { agentAreaType, agentState, neighboursOf, remainingDistance, remainingPath } from './crowd/inspect.js';
export { type GroupOptions, moveGroup } from './crowd/move-group.js';
export * from './crowd/obstacles/index.js';
export {
  cancelLink,
  clearGoal,
  type FollowOptions,
  finishLink,
  follow,
  type GoalOptions,
  type PushOptions,
  pushAgent,
  setGoal,
  steerAgent,
} from './crowd/orders.js';
export type { MeshSwap } from './crowd/remesh/apply.js';
export { setNavMesh } from './crowd/remesh/set-nav-mesh.js';
export { type RestoredCrowd, type RestoreOptions, restoreCrowd } from './crowd/snapshot/restore.js';
export { hashCrowd, type SaveOptions, saveCrowd } from './crowd/snapshot/save.js';
export { tickCrowd } from './crowd/tick.js';
export { type CrowdOptions, withCrowd } from './crowd/with-crowd.js';
export * from './geometry/index.js';
export type { KernelName } from './kernel/heap.js';
export type { CrowdThreads } from './kernel/threads.js';
export type { AgentState } from './systems/planner/modes.js';
export { integrateSystem, replanSystem, sampledVOSystem, spatialHashSystem } from './systems/systems.js';
