// The rules of the stress test: everybody keeps walking.
import { addEntity, createWorld } from 'bitecs';
import { addAgent, type CrowdThreads, type CrowdWorld, type KernelName, type Point, setGoal, withCrowd } from 'bitnav';
import { between, seededRandom } from '../shared/random.js';
import { COLORS } from '../shell/colors.js';
import type { Scene, SceneKind, Trip } from './scenes.js';

export interface StressWorld extends CrowdWorld {
  readonly scene: Scene;
  /** By entity. */
  readonly trips: Trip[];
  readonly colors: Int32Array;
  /** Those that wait for their next trip. */
  readonly arrived: Set<number>;
}

/** A set piece starts back when this share has arrived. */
const QUORUM = 0.99;
const COMPASS = [COLORS.amber, COLORS.rose, COLORS.violet, COLORS.teal, COLORS.blue, COLORS.green];

export function createStressWorld(
  kind: SceneKind,
  count: number,
  kernel: KernelName,
  threads?: CrowdThreads,
): StressWorld {
  const random = seededRandom(7);
  const scene = kind.build(count, random);
  const game = createWorld({
    scene,
    trips: [] as Trip[],
    colors: new Int32Array(count + 1),
    arrived: new Set<number>(),
  });
  const world = withCrowd(game, scene.mesh, { capacity: count + 1, kernel, threads });
  world.crowd.events.on('arrived', ({ eid }) => world.arrived.add(eid));
  for (const { from, to } of scene.trips) {
    const eid = addEntity(world);
    addAgent(world, eid, { ...from, radius: between(random, 0.3, 0.38), maxSpeed: between(random, 2.6, 3.4) });
    setOut(world, eid, from, to);
  }
  return world;
}

/** Gives those that have arrived their next trip. */
export function tripSystem(world: StressWorld): StressWorld {
  const { scene, trips, arrived } = world;
  if (scene.onward) {
    for (const eid of arrived) setOut(world, eid, trips[eid].to, scene.onward(trips[eid].to));
    arrived.clear();
  } else if (arrived.size >= QUORUM * scene.trips.length) {
    trips.forEach(({ from, to }, eid) => void setOut(world, eid, to, from));
    arrived.clear();
  }
  return world;
}

function setOut(world: StressWorld, eid: number, from: Point, to: Point): void {
  world.trips[eid] = { from, to };
  world.colors[eid] = colorOfTrip(world.trips[eid]);
  setGoal(world, eid, { ...to, arriveRadius: world.scene.onward ? 2 : 0.5 });
}

/** By the way that the trip leads, so that lanes show as stripes. */
function colorOfTrip({ from, to }: Trip): number {
  const turns = Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI) + 1;
  return COMPASS[Math.round(turns * COMPASS.length) % COMPASS.length];
}
