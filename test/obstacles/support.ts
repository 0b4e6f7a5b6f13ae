import { addEntity, createWorld } from 'bitecs';
import { onTestFinished } from 'vitest';
import {
  addAgent,
  addDoor,
  addObstacle,
  createLiveMesh,
  navMeshFromGrid,
  navMeshFromPolygons,
  obstacleSystem,
  setGoal,
  tickCrowd,
  withCrowd,
  withLinks,
  withObstacles,
} from '../../src/index.js';
import { createNavWorker } from '../../src/worker/index.js';
import { box } from '../support/polygon-oracle.js';

export const DT = 1 / 60;

/** The floor `[0,20]x[0,10]` less some holes. */
export const hall = (...holes) => ({ polygons: { perimeters: [box(0, 20, 0, 10)], holes } });

/** A game over a map. Unless it is given a worker it builds on this thread, so a change shows in the same tick. */
export function startGame(map, { worker = createNavWorker({ sameThread: true }), base = createWorld(), ...rest } = {}) {
  const { delayTicks, links = [], isLive = false, ...crowdOptions } = rest;
  const crowdOn = (mesh) => withCrowd(base, mesh, { capacity: 1000, ...crowdOptions });
  const build = () => (map.grid ? navMeshFromGrid(map.grid, map.options) : navMeshFromPolygons(map.polygons));
  const world = isLive
    ? withObstacles(crowdOn(createLiveMesh({ links, ...map })))
    : withObstacles(crowdOn(withLinks(build(), links)), worker, map, { delayTicks });
  onTestFinished(() => worker.dispose());
  const log = [];
  for (const { events } of [world.crowd, world.obstacles])
    events.on('*', (type, event) => log.push({ type, ...event }));
  const { Position } = world.crowd.components;
  const spawn = (add, options) => {
    const eid = addEntity(world);
    add(world, eid, options);
    return eid;
  };
  const tick = () => tickCrowd(obstacleSystem(world), DT);
  return {
    world,
    worker,
    tick,
    run(seconds, afterTick = () => {}) {
      for (let i = 0; i < Math.round(seconds / DT); i++) afterTick(tick());
    },
    events: (type) => log.filter((event) => event.type === type),
    placeOf: (eid) => ({ x: Position.x[eid], y: Position.y[eid] }),
    obstacle: (options) => spawn(addObstacle, options),
    block: (...sides) => spawn(addObstacle, { shape: 'polygon', points: box(...sides) }),
    door: (options) => spawn(addDoor, options),
    agent([x, y], goal = undefined, options = {}) {
      const eid = spawn(addAgent, { x, y, radius: 0.5, maxSpeed: 2, ...options });
      if (goal) setGoal(world, eid, { x: goal[0], y: goal[1] });
      return eid;
    },
  };
}

export const startLiveGame = (map, options = {}) => startGame(map, { ...options, isLive: true });

/** For `describe.each`. */
export const SOURCES = [
  ['a worker', startGame],
  ['a live mesh', startLiveGame],
];
