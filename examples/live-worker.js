// Place an obstacle and demolish it, while a worker keeps the mesh in step.
import { setTimeout as sleep } from 'node:timers/promises';
import { addEntity, createWorld, removeEntity } from 'bitecs';
import {
  addAgent,
  addObstacle,
  agentState,
  createGrid,
  navMeshFromGrid,
  obstacleSystem,
  setGoal,
  tickCrowd,
  withCrowd,
  withObstacles,
} from 'bitnav';
import { createNavWorker } from 'bitnav/worker';

const grid = createGrid(20, 4);
const worker = createNavWorker();
const world = withObstacles(withCrowd(createWorld(), navMeshFromGrid(grid)), worker, { grid });
world.obstacles.events.on('swapped', ({ generation, rerouted }) =>
  console.log(`Mesh ${generation}: ${rerouted} rerouted`),
);

const peon = addEntity(world);
addAgent(world, peon, { x: 1, y: 2, radius: 0.4, maxSpeed: 3 });
setGoal(world, peon, { x: 19, y: 2 });

/** @param {import('bitnav').AgentState} state */
async function playUntil(state) {
  while (agentState(world, peon) !== state) {
    tickCrowd(obstacleSystem(world), 1 / 60);
    // A game's own frame loop gives the worker's reply the same chance to come in.
    await sleep(worker.stats().inFlight > 0 ? 100 : 0);
  }
  console.log(`Peon: ${state}`);
}

await playUntil('moving');
const barricade = addEntity(world);
addObstacle(world, barricade, { shape: 'box', x: 15, y: 2, width: 1, height: 6, angle: 0.3 });
await playUntil('blocked');
removeEntity(world, barricade);
await playUntil('arrived');
worker.dispose();
