// The rules of the Horde demo, put together.
import { addEntity, createWorld, pipe } from 'bitecs';
import { addAgent, createGrid, createLiveMesh, tickCrowd, withCrowd } from 'bitnav';
import { timeSystem } from '../shared/effects.js';
import { seededRandom } from '../shared/random.js';
import { positionOf } from '../shared/roaming.js';
import { HERO, heroSystem } from './hero.js';
import { type Land, streamChunk } from './map.js';
import { archerySystem, spawnSystem, trySpawn } from './monsters.js';
import { type HordeWorld, Layer } from './state.js';

export const HORDE_SIZES = [0, 250, 500, 1000, 2000, 3000, 5000, 10_000];

const START = { x: 0, y: 0 };
/** The first monsters start this near, so that there is something to see. */
const FIRST_DISTANCE = 12;

export function createHordeWorld(size: number): HordeWorld {
  const land: Land = { live: createLiveMesh({ grid: createGrid(0, 0) }), chunks: new Map() };
  while (streamChunk(land, START));
  const crowdWorld = withCrowd(createWorld(), land.live, { capacity: Math.max(...HORDE_SIZES) + 2 });
  const eid = addEntity(crowdWorld);
  // It wades through the horde, and avoids nobody.
  addAgent(crowdWorld, eid, { ...START, ...HERO, immovable: true, layers: Layer.hero, mask: 0 });
  const hero = { eid, health: 1, course: null, blastAt: 0, boltAt: 0, embers: 0, bestEmbers: 0 };
  const game = { hero, random: seededRandom(5), monsters: new Map(), arrows: [], effects: [], time: 0, size, slain: 0 };
  const world: HordeWorld = Object.assign(crowdWorld, land, game);
  while (world.monsters.size < size) trySpawn(world, FIRST_DISTANCE);
  return world;
}

function streamSystem(world: HordeWorld): HordeWorld {
  streamChunk(world, positionOf(world, world.hero.eid));
  return world;
}

export const tickHorde = pipe(timeSystem<HordeWorld>, streamSystem, spawnSystem, heroSystem, archerySystem, tickCrowd);
