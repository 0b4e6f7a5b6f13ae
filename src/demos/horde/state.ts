import type { CrowdWorld, Point } from 'bitnav';
import type { EffectWorld } from '../shared/effects.js';
import type { Random } from '../shared/random.js';
import type { Land } from './map.js';

export type Breed = 'ghoul' | 'brute' | 'bowman';

export interface Monster {
  readonly breed: Breed;
  health: number;
  /** When it can next shoot. */
  readyAt: number;
}

export interface Hero {
  readonly eid: number;
  /** From 0 to 1. */
  health: number;
  /** The way that the player wants to run, of length 1 at most. Null while the hero plays alone. */
  course: Point | null;
  blastAt: number;
  boltAt: number;
  embers: number;
  bestEmbers: number;
}

export interface Arrow {
  at: Point;
  readonly velocity: Point;
  readonly landsAt: number;
}

export interface HordeWorld extends CrowdWorld, EffectWorld, Land {
  readonly random: Random;
  readonly hero: Hero;
  readonly monsters: Map<number, Monster>;
  arrows: Arrow[];
  /** How many monsters there should be. */
  size: number;
  slain: number;
}

/** Avoidance layers. */
export const Layer = { hero: 1, monster: 2 };
