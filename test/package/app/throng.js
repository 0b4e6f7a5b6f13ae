// A crowd that is large enough for threads.
import { addEntity, createWorld } from 'bitecs';
import { addAgent, createGrid, hashCrowd, navMeshFromGrid, setGoal, tickCrowd, withCrowd } from 'bitnav';
import { createCrowdThreads } from 'bitnav/worker';

export async function playThrong(count) {
  const threads = createCrowdThreads(count);
  await threads.ready;
  const world = withCrowd(createWorld(), navMeshFromGrid(createGrid(70, 70)), { threads });
  for (let i = 0; i < 4200; i++) {
    const eid = addEntity(world);
    const [x, y] = [0.5 + (i % 70), 5 + Math.floor(i / 70)];
    addAgent(world, eid, { x, y, radius: 0.3, maxSpeed: 2 });
    setGoal(world, eid, { x: 70 - x, y });
  }
  for (let tick = 0; tick < 40; tick++) {
    tickCrowd(world, 1 / 30);
    // A helper that fails says so between ticks.
    if (tick % 10 === 9) await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const report = { threads: threads.count, hash: hashCrowd(world) };
  threads.dispose();
  return report;
}
