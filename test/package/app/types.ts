import { addEntity, createWorld, pipe } from 'bitecs';
import { type AgentState, addAgent, agentState, obstacleSystem, replanSystem, withCrowd, withObstacles } from 'bitnav';
import { findPath, type NavMesh } from 'bitnav/geometry';
import { buildMap, readMap } from 'bitnav/importers';
import { createNavWorker, serveNavWorker } from 'bitnav/worker';

const mesh: NavMesh = buildMap(readMap('yard.map', new Uint8Array()));
const worker = createNavWorker({ worker: new Worker('own-worker.js') });
const crowdWorld = withCrowd(createWorld({ score: 0 }), mesh);
const world = withObstacles(crowdWorld, worker, { polygons: { perimeters: [] } });
const eid = addEntity(world);
addAgent(world, eid, { x: 1, y: 1, radius: 0.5, maxSpeed: 2 });
pipe(obstacleSystem, replanSystem)(world);
serveNavWorker(new Worker('own-worker.js'));

export const state: AgentState = agentState(world, eid);
export const score: number = world.score;

// These would compile if the types had fallen back to `any`.
// @ts-expect-error
findPath(mesh, 1, 2);
// @ts-expect-error
world.crowd.events.on('arrived', ({ eid }) => eid.length);
// @ts-expect-error
worker.events.on('buildCompleted', ({ generation }) => generation.length);
