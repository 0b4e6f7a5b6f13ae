// A scene with a little of everything, for any JavaScript engine. It prints each kernel's name and hash.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { createRandom } from '../../dist/geometry/primitives/random.js';
import * as nav from '../../dist/index.js';

const SIDE = 32;

function playScene(kernel) {
  const random = createRandom(1);
  const anywhere = () => ({ x: SIDE * random(), y: SIDE * random() });
  const cells = Array.from({ length: SIDE * SIDE }, () => (random() < 0.12 ? 0 : random() < 0.1 ? 2 : 1));
  const links = [{ from: { x: 8.5, y: 8.5 }, to: { x: 24.5, y: 24.5 }, cost: 2, twoWay: true }];
  const mesh = nav.createLiveMesh({ grid: nav.createGrid(SIDE, SIDE, cells), links });
  const world = nav.withCrowd(createWorld(), mesh, { capacity: 256, kernel });
  const eids = Array.from({ length: 160 }, (_, i) => {
    const eid = addEntity(world);
    const traits = [{ turnRate: 4 }, { costs: [1, 4], speeds: [1, 0.5] }, { priority: 1 }, { maxAcceleration: 2 }];
    nav.addAgent(world, eid, { ...anywhere(), radius: 0.2 + 0.1 * (i % 3), maxSpeed: 1 + random(), ...traits[i % 10] });
    nav.setGoal(world, eid, i % 4 === 0 ? { x: 16.5, y: 16.5 } : anywhere());
    return eid;
  });
  const script = {
    20: () => nav.follow(world, eids[0], eids[1]),
    30: () => nav.steerAgent(world, eids[2], { x: 1, y: -0.5 }),
    40: () => nav.pushAgent(world, eids[3], { x: 20, y: 7 }),
    50: () => nav.holdPosition(world, eids[4]),
    60: () => nav.approach(world, eids[5], eids[4], { range: 1 }),
    70: () => nav.flee(world, eids[6], eids[7], { distance: 8 }),
    80: () => nav.moveGroup(world, eids.slice(20, 32), { x: 5, y: 26 }, { formation: 'block' }),
    90: () => nav.setCells(mesh, { x: 12, y: 10, width: 1, height: 8, cells: 0 }),
    100: () => removeEntity(world, eids[1]),
    150: () => nav.restoreCrowd(world, nav.saveCrowd(world)),
  };
  for (let tick = 0; tick < 300; tick++) {
    script[tick]?.();
    nav.tickCrowd(world, 1 / 30);
  }
  return `${world.crowd.kernel} ${nav.hashCrowd(world)}`;
}

(globalThis.print ?? console.log)(['wasm', 'js'].map(playScene).join(' '));
