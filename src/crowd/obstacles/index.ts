export type { MapSnapshot, MeshBuild, MeshBuilder } from '../../geometry/navmesh/builders/snapshot.js';
export {
  addDoor,
  addObstacle,
  type DoorOptions,
  type ObstacleOptions,
  removeObstacle,
  setDoorOpen,
} from './entities.js';
export type { DoorShape, ObstacleShape } from './shapes.js';
export type { ObstacleComponents, ObstacleEvents, Obstacles, ObstacleWorld } from './state.js';
export { obstacleSystem } from './system.js';
export { type ObstacleSystemOptions, setBaseMap, withObstacles } from './with-obstacles.js';
