// The main job, as a user would write it. It runs unchanged in Node and in a page.
import { addEntity, createWorld } from 'bitecs';
import {
  addAgent,
  addObstacle,
  agentState,
  createGrid,
  navMeshFromGrid,
  obstacleSystem,
  paintCells,
  setGoal,
  tickCrowd,
  withCrowd,
  withObstacles,
} from 'bitnav';
import { createNavWorker } from 'bitnav/worker';

export async function untilIdle(worker) {
  while (worker.stats().inFlight > 0) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** 40 agents swap sides of a yard, and two obstacles land in their way. */
export async function play(kernel) {
  const grid = createGrid(30, 32);
  paintCells(grid, { x: 14, y: 0, width: 2, height: 8 });
  const worker = createNavWorker();
  const world = withCrowd(createWorld(), navMeshFromGrid(grid), { kernel });
  withObstacles(world, worker, { grid }, { delayTicks: 10 });
  const agents = Array.from({ length: 40 }, (_, i) => {
    const eid = addEntity(world);
    addAgent(world, eid, { x: i % 2 ? 2 : 28, y: 1 + 0.75 * i, radius: 0.25 + (i % 3) / 20, maxSpeed: 2 });
    setGoal(world, eid, { x: i % 2 ? 27 : 3, y: 31 - 0.75 * i });
    return eid;
  });

  const { x, y } = world.crowd.components.Position;
  const trace = [];
  for (let tick = 0; tick < 1800; tick++) {
    if (tick === 20) {
      addObstacle(world, addEntity(world), { shape: 'box', x: 11, y: 17, width: 5, height: 1, angle: 1.1 });
      addObstacle(world, addEntity(world), { shape: 'circle', x: 20, y: 20, radius: 1.7 });
    }
    tickCrowd(obstacleSystem(world), 1 / 30);
    await untilIdle(worker);
    if (tick % 100 === 0) trace.push(...agents.flatMap((eid) => [x[eid], y[eid]]));
  }
  const report = {
    kernel: world.crowd.kernel,
    sameThread: worker.sameThread,
    builds: worker.stats().completed,
    arrived: agents.filter((eid) => agentState(world, eid) === 'arrived').length,
    trace,
  };
  worker.dispose();
  return report;
}
