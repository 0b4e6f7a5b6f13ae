export {
  addAgent,
  agentState,
  clearGoal,
  createGrid,
  navMeshFromGrid,
  removeAgent,
  setGoal,
  tickCrowd,
  withCrowd,
} from 'bitnav';
