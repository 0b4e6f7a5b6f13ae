import type { Box, Point } from 'bitnav';
import type { EffectWorld } from '../shared/effects.js';
import { boxOf, growBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import type { TerrainWorld } from '../shared/terrain.js';

/** These are avoidance layers too, so that `agentsNear` can look for one side. */
export const Side = { player: 1, raiders: 2 };

interface Weapon {
  readonly range: number;
  readonly minRange?: number;
  readonly damage: number;
  /** Seconds. */
  readonly reload: number;
  readonly shot: 'spark' | 'arrow' | 'bolt';
}

interface Traits {
  readonly side: number;
  readonly health: number;
  /** For a building, half of its side. */
  readonly radius: number;
  /** Buildings have none. */
  readonly gait?: { readonly maxSpeed: number; readonly turnRate?: number; readonly priority?: number };
  readonly weapon?: Weapon;
  /** In logs. */
  readonly price?: number;
}

const SWORD: Weapon = { range: 0.35, damage: 8, reload: 0.7, shot: 'spark' };
const BOW: Weapon = { range: 7, minRange: 3, damage: 6, reload: 1.1, shot: 'arrow' };
const CANNON: Weapon = { range: 8, damage: 24, reload: 1.8, shot: 'bolt' };
const CLUB: Weapon = { range: 0.4, damage: 25, reload: 1.3, shot: 'spark' };

export type Kind =
  'soldier' | 'archer' | 'tank' | 'worker' | 'hall' | 'tower' | 'wall' | 'raider' | 'bowman' | 'brute' | 'hut';

export const KINDS: Record<Kind, Traits> = {
  soldier: { side: Side.player, health: 100, radius: 0.45, gait: { maxSpeed: 4.5 }, weapon: SWORD, price: 10 },
  archer: { side: Side.player, health: 60, radius: 0.42, gait: { maxSpeed: 4.5 }, weapon: BOW, price: 15 },
  tank: {
    side: Side.player,
    health: 300,
    radius: 0.9,
    gait: { maxSpeed: 4, turnRate: 2, priority: 1 },
    weapon: CANNON,
    price: 40,
  },
  worker: { side: Side.player, health: 50, radius: 0.4, gait: { maxSpeed: 4.5 } },
  hall: { side: Side.player, health: 3000, radius: 3 },
  tower: { side: Side.player, health: 400, radius: 1, weapon: { ...CANNON, reload: 1 }, price: 25 },
  wall: { side: Side.player, health: 400, radius: 1, price: 2 },
  raider: { side: Side.raiders, health: 50, radius: 0.45, gait: { maxSpeed: 3.8 }, weapon: SWORD },
  bowman: { side: Side.raiders, health: 35, radius: 0.42, gait: { maxSpeed: 3.6 }, weapon: BOW },
  brute: { side: Side.raiders, health: 300, radius: 0.85, gait: { maxSpeed: 3, priority: 1 }, weapon: CLUB },
  hut: { side: Side.raiders, health: 1500, radius: 2 },
};

/** A unit or a building. */
export interface Piece {
  readonly eid: number;
  readonly kind: Kind;
  health: number;
  /** One on guard goes for any foe that it sees. One that holds strikes only from where it stands. */
  duty: 'guard' | 'march' | 'hold' | 'attack' | 'chop' | 'carry';
  foe: Piece | null;
  /** The cell of the tree that it works on, or last worked on. */
  tree: number;
  /** When it can next strike, or has felled its tree. */
  readyAt: number;
}

export interface RtsWorld extends TerrainWorld, EffectWorld {
  readonly pieces: Map<number, Piece>;
  readonly selected: Set<Piece>;
  logs: number;
  raids: number;
  raidAt: number;
}

export function piecesOf({ pieces }: RtsWorld, ...kinds: Kind[]): Piece[] {
  return [...pieces.values()].filter(({ kind }) => kinds.includes(kind));
}

export function footprintAt(kind: Kind, { x, y }: Point): Box {
  return growBox(boxOf(x, y, 0, 0), KINDS[kind].radius);
}

export function footprintOf(world: RtsWorld, { kind, eid }: Piece): Box {
  return footprintAt(kind, positionOf(world, eid));
}
