// Shots and sparks. The rules list them, and they change nothing.
import type { Point } from 'bitnav';

/** How many seconds each lasts. */
export const LIFETIMES = { arrow: 0.25, bolt: 0.14, spark: 0.3, burst: 0.55, wave: 0.55, ping: 0.5 };

export interface Effect {
  readonly kind: keyof typeof LIFETIMES;
  readonly at: Point;
  readonly color: number;
  /** Where an arrow or a bolt comes from. */
  readonly from?: Point;
  readonly radius?: number;
}

export interface EffectWorld {
  /** Seconds of game time. */
  time: number;
  effects: (Effect & { readonly start: number })[];
}

export function addEffect(world: EffectWorld, effect: Effect): void {
  world.effects.push({ ...effect, start: world.time });
}

export function timeSystem<World extends EffectWorld & { crowd: { dt: number } }>(world: World): World {
  world.time += world.crowd.dt;
  world.effects = world.effects.filter(({ kind, start }) => world.time - start < LIFETIMES[kind]);
  return world;
}
