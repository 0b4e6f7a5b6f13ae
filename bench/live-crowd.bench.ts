// What edits to a live mesh cost a crowd, and what the map adds to a snapshot.
import { addEntity, createWorld } from 'bitecs';
import { describe } from 'vitest';
import * as nav from '../dist/index.js';
import { createEditor, gridOf, TERRAINS } from './support/live-maps.js';
import { experiment, median, ms, timeOf } from './support/timing.js';

const DT = 1 / 60;

/** Walkers in a square of rooms, `span` a side, at the low corner of the map. */
function startGame(side, span, count) {
  const live = nav.createLiveMesh({ grid: gridOf(TERRAINS.rooms, side) });
  const world = nav.withObstacles(nav.withCrowd(createWorld(), live, { capacity: count + 200 }));
  const draw = nav.createPointSampler(nav.navMeshFromGrid(gridOf(TERRAINS.rooms, span)));
  for (let i = 0; i < count; i++) {
    const [eid, start] = [addEntity(world), draw()];
    nav.addAgent(world, eid, { ...start, radius: 0.3, maxSpeed: 1.5 });
    let goal = draw();
    while (Math.abs(Math.hypot(goal.x - start.x, goal.y - start.y) - 40) > 20) goal = draw();
    nav.setGoal(world, eid, goal);
  }
  const tick = () => timeOf(() => nav.tickCrowd(world, DT));
  do tick();
  while (world.crowd.stats.queued > 0);
  const addDoor = (x, y) => {
    const eid = addEntity(world);
    nav.addDoor(world, eid, { shape: 'horizontal', x: x + 7, y, length: 3, open: true });
    return eid;
  };
  return { world, live, tick, addDoor };
}

/** Shuts and opens doorways among the walkers, and then beyond them. */
function measureFollowing(side) {
  const { world, live, tick } = startGame(side, 288, 10_000);
  let rerouted = 0;
  world.obstacles.events.on('swapped', (swap) => {
    rerouted = swap.rerouted;
  });
  const toggle = (firstRoom, round) => {
    const [x, y] = [14, 13].map((rooms) => 16 * (firstRoom + ((round >> 1) % rooms)));
    const doorway = { x: x + 7, y, width: 3, height: 1 };
    const ordinary = median([tick(), tick(), tick()]);
    nav.setCells(live, { ...doorway, cells: round % 2 });
    nav.isReachable(live, doorway, doorway);
    const time = timeOf(() => nav.obstacleSystem(world));
    return { time, share: time / ordinary, rerouted };
  };
  for (const [where, firstRoom] of Object.entries({ among: 2, beyond: 22 })) {
    const rounds = Array.from({ length: 200 }, (_, round) => toggle(firstRoom, round)).slice(100);
    const of = (key, parity) => median(rounds.filter((_, i) => i % 2 === parity).map((round) => round[key]));
    const [shut, opened] = [0, 1].map(
      (parity) => `${ms(of('time', parity))}, ${of('share', parity).toFixed(2)} of a tick`,
    );
    console.log(
      `${side} a side, a doorway ${where} 10,000 walkers: shut ${shut} (${of('rerouted', 0)} routes broken); opened ${opened}`,
    );
  }
}

function measureSaving() {
  const { world, live, tick, addDoor } = startGame(512, 512, 300);
  const doors = Array.from({ length: 20 }, (_, i) => addDoor(16 * (i + 2), 16 * (i + 3)));
  const into = new Uint8Array(1 << 24);
  const report = (when) => {
    const frames = Array.from({ length: 300 }, (_, frame) => {
      if (frame % 10 === 0) nav.setDoorOpen(world, doors[(frame / 10) % 20], frame >= 200);
      nav.obstacleSystem(world);
      tick();
      return (frame % 2 ? [true, false] : [false, true]).map((map) => [
        map,
        timeOf(() => nav.saveCrowd(world, { into, map })),
      ]);
    });
    const [plain, whole] = [false, true].map((wanted) =>
      median(
        frames
          .flat()
          .filter(([map]) => map === wanted)
          .map(([, time]) => time),
      ),
    );
    const [few, many] = [false, true].map((map) => Math.round(nav.saveCrowd(world, { map }).length / 1000));
    console.log(
      `${when}: saving 300 agents ${ms(plain)} and ${few} kB; with the map ${(whole / plain).toFixed(2)} times as long, and ${many} kB`,
    );
  };
  report('Warming up');
  report('20 doors');
  const next = createEditor(live, TERRAINS.rooms, 512);
  for (let i = 0; i < 200; i++) next()[i % 2 ? 0 : 2][1]();
  report('And 200 lasting edits');
}

describe('A crowd on a live mesh', () => {
  for (const side of [576, 1024]) experiment(`following edits, ${side} a side`, () => measureFollowing(side));
  experiment('saving the map', measureSaving);
});
