// The rules of the RTS demo, put together: the opening, the raids, and who has won.
import { pipe } from 'bitecs';
import { obstacleSystem, type Point, tickCrowd } from 'bitnav';
import { timeSystem } from '../shared/effects.js';
import { around } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { createTerrainWorld } from '../shared/terrain.js';
import { combatSystem } from './combat.js';
import { harvestSystem, sendToChop } from './harvest.js';
import { createMap, HALL, HUTS } from './map.js';
import { formUp, planFormation, selectUnits } from './orders.js';
import { addPiece, CAPACITY, MAX_UNITS, unitsOf } from './pieces.js';
import { KINDS, type Kind, type Piece, piecesOf, type RtsWorld, Side } from './state.js';

const FIRST_LOGS = 120;
const FIRST_ARMY: readonly [Kind, number][] = [
  ['soldier', 24],
  ['archer', 14],
  ['tank', 4],
];
const WORKERS = 8;
const RAID = { firstAt: 4, seconds: 30, firstSize: 7, growth: 1 };
/** Points that each turn this much further lie evenly on a disc. */
const GOLDEN_TURN = 0.381966;

export function createRtsWorld(): RtsWorld {
  const game = { pieces: new Map(), selected: new Set<Piece>(), effects: [], time: 0, logs: FIRST_LOGS, raids: 0 };
  const world: RtsWorld = Object.assign(createTerrainWorld(createMap(), CAPACITY), game, { raidAt: RAID.firstAt });
  addPiece(world, 'hall', HALL);
  for (const hut of HUTS) addPiece(world, 'hut', hut);
  for (let i = 0; i < WORKERS; i++) {
    const at = around(HALL, 5, (i + 0.5) / WORKERS);
    sendToChop(world, addPiece(world, 'worker', at), at);
  }
  addBand(
    world,
    FIRST_ARMY.flatMap(([kind, count]) => Array<Kind>(count).fill(kind)),
    { x: HALL.x + 9, y: HALL.y },
  );
  selectUnits(world, ({ kind }) => KINDS[kind].weapon !== undefined);
  formUp(world, planFormation(world, { x: 30, y: 18 }, { x: 30, y: 32 }));
  return world;
}

export function outcomeOf(world: RtsWorld): 'won' | 'lost' | null {
  if (piecesOf(world, 'hall').length === 0) return 'lost';
  return piecesOf(world, 'hut').length === 0 ? 'won' : null;
}

/** Each hut sends a band, which is larger every time. */
function raidSystem(world: RtsWorld): RtsWorld {
  if (world.time < world.raidAt || outcomeOf(world)) return world;
  const size = RAID.firstSize + RAID.growth * world.raids++;
  world.raidAt = world.time + RAID.seconds;
  for (const hut of piecesOf(world, 'hut')) {
    const { x, y } = positionOf(world, hut.eid);
    const length = Math.min(size, MAX_UNITS - unitsOf(world, Side.raiders).length);
    const kinds = Array.from({ length }, (_, i): Kind => (i % 9 === 8 ? 'brute' : i % 4 === 3 ? 'bowman' : 'raider'));
    addBand(world, kinds, { x: x - 6, y });
  }
  return world;
}

function addBand(world: RtsWorld, kinds: readonly Kind[], centre: Point): void {
  for (const [i, kind] of kinds.entries()) addPiece(world, kind, around(centre, 0.75 * Math.sqrt(i), i * GOLDEN_TURN));
}

export const tickRts = pipe(timeSystem<RtsWorld>, raidSystem, combatSystem, harvestSystem, obstacleSystem, tickCrowd);
