// Rolls back 8 frames in every frame, through spawns, deaths and a door, and checks that nothing comes out otherwise.
import { addEntity, createWorld } from 'bitecs';
import {
  addAgent,
  addDoor,
  createLiveMesh,
  hashCrowd,
  obstacleSystem,
  parseGrid,
  removeAgent,
  restoreCrowd,
  saveCrowd,
  setDoorOpen,
  setGoal,
  tickCrowd,
  withCrowd,
  withObstacles,
} from 'bitnav';

const FRAMES = 240;
const DEPTH = 8;
const MAP = ['..........', '.....#....', '..........', '.....#....', '.....#....'].join('\n');

function startGame() {
  const live = createLiveMesh({ grid: parseGrid(MAP) });
  const world = withObstacles(withCrowd(createWorld(), live, { capacity: 32 }));
  const door = addEntity(world);
  addDoor(world, door, { shape: 'vertical', x: 5, y: 2, length: 1, open: true });
  // The id that bitecs hands out next depends on what it has removed, which no rollback undoes. So all entities are
  // made now, and the lists of who is in use are part of the game's own state.
  const spare = Array.from({ length: 16 }, () => addEntity(world));
  /** @type {number[]} */
  const alive = [];
  return { world, door, state: { spare, alive } };
}

/**
 * @param {ReturnType<typeof startGame>} game
 * @param {number} frame
 */
function step({ world, door, state: { spare, alive } }, frame) {
  if (frame % 10 === 0) {
    const [eid] = spare.splice(-1);
    alive.push(eid);
    addAgent(world, eid, { x: 0.5, y: 0.5 + ((frame / 10) % 5), radius: 0.25, maxSpeed: 4 });
    setGoal(world, eid, { x: 9.5, y: 3.5 });
  }
  if (frame % 25 === 24) {
    const [eid] = alive.splice(0, 1);
    removeAgent(world, eid);
    spare.push(eid);
  }
  if (frame % 35 === 0) setDoorOpen(world, door, frame % 70 === 0);
  tickCrowd(obstacleSystem(world), 1 / 60);
}

const straight = startGame();
const rolling = startGame();
/** @type {{ bytes: Uint8Array, state: typeof rolling.state }[]} */
const saves = [];
let desyncs = 0;
for (let now = 0; now < FRAMES; now++) {
  step(straight, now);

  const from = Math.max(0, now - DEPTH);
  if (from < now) {
    const { bytes, state } = saves[from % (DEPTH + 1)];
    restoreCrowd(rolling.world, bytes);
    rolling.state = structuredClone(state);
  }
  for (let frame = from; frame <= now; frame++) {
    const slot = frame % (DEPTH + 1);
    const bytes = saveCrowd(rolling.world, { map: true, into: saves[slot]?.bytes });
    saves[slot] = { bytes, state: structuredClone(rolling.state) };
    step(rolling, frame);
  }
  if (hashCrowd(rolling.world) !== hashCrowd(straight.world)) desyncs++;
}
console.log(`${FRAMES} frames, each rolled back by ${DEPTH}: ${rolling.state.alive.length} agents, ${desyncs} desyncs`);
