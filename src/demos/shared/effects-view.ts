import type { Shell } from '../shell/demo.js';
import { type Effect, type EffectWorld, LIFETIMES } from './effects.js';
import { angleBetween, around, pointAlong } from './points.js';
import { addLine, createSprites, type Sprites } from './sprites.js';

const SHARDS = 6;
const WAVE_SIDES = 64;

export function effectSystem<World extends EffectWorld>(shell: Shell): (world: World) => World {
  const sprites = createSprites(shell.overlay);
  return (world) => {
    for (const effect of world.effects)
      drawEffect(sprites, effect, (world.time - effect.start) / LIFETIMES[effect.kind]);
    sprites.show();
    return world;
  };
}

/** `age` runs from 0 to 1. */
function drawEffect(sprites: Sprites, { kind, at, from = at, color, radius = 0.5 }: Effect, age: number): void {
  const fade = 1 - age;
  const spread = 1 - fade ** 3;
  switch (kind) {
    case 'arrow':
      sprites.add('arrow', pointAlong(from, at, age), 0.3, angleBetween(from, at), color);
      break;
    case 'bolt':
      addLine(sprites, from, at, 0.35, color, 0.3 * fade);
      addLine(sprites, from, at, 0.1, color, fade);
      break;
    case 'spark':
      sprites.add('glow', at, radius, 0, color, fade);
      break;
    case 'burst':
      sprites.add('glow', at, 1.5 * radius, 0, color, 0.4 * fade);
      for (let i = 0; i < SHARDS; i++) {
        sprites.add('disc', around(at, 3 * radius * spread, at.x + i / SHARDS), 0.3 * radius * fade, 0, color);
      }
      break;
    case 'wave':
      sprites.add('glow', at, 0.7 * radius * spread, 0, color, 0.5 * fade);
      for (let side = 0; side < WAVE_SIDES; side++) {
        const [start, end] = [side, side + 1].map((corner) => around(at, radius * spread, corner / WAVE_SIDES));
        addLine(sprites, start, end, 0.1 + 0.5 * fade, color, fade);
      }
      break;
    case 'ping':
      sprites.add('ring', at, radius * (2 - spread), 0, color, fade);
  }
}
