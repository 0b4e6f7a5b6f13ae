import { pipe } from 'bitecs';
import { Container } from 'pixi.js';
import { effectSystem } from '../shared/effects-view.js';
import { addGround, showProps } from '../shared/land.js';
import { angleBetween, around } from '../shared/points.js';
import { addGauge, createSprites, type Sprites } from '../shared/sprites.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { BLAST, HERO } from './hero.js';
import { type Chunk, nearestEmber } from './map.js';
import { BREEDS } from './monsters.js';
import type { HordeWorld } from './state.js';

type System = (world: HordeWorld) => HordeWorld;

export function hordeRenderSystem(shell: Shell): System {
  return pipe(
    chunkSystem(shell),
    lightSystem(shell),
    figureSystem(shell),
    effectSystem<HordeWorld>(shell),
    heroSystem(shell),
  );
}

/** Draws a chunk once, as it loads. */
function chunkSystem(shell: Shell): System {
  const [grounds, props] = [shell.ground.addChild(new Container()), shell.ground.addChild(new Container())];
  const drawn = new Map<Chunk, Container[]>();
  return (world) => {
    const loaded = new Set(world.chunks.values());
    for (const [chunk, parts] of drawn) {
      if (loaded.has(chunk)) continue;
      for (const part of parts) part.destroy();
      drawn.delete(chunk);
    }
    for (const chunk of loaded) {
      if (drawn.has(chunk)) continue;
      const sprites = createSprites(props, { moves: false });
      showProps(sprites, chunk, (cell) => chunk.props[cell]);
      drawn.set(chunk, [addGround(grounds, chunk), sprites.container]);
    }
    return world;
  };
}

function lightSystem(shell: Shell): System {
  const lights = createSprites(shell.scenery, { glows: true });
  return (world) => {
    lights.add('glow', shell.placeOf(world.hero.eid), 5, 0, COLORS.teal, 0.3);
    for (const { ember } of world.chunks.values()) {
      if (ember) lights.add('glow', ember, 2.6 + 0.3 * Math.sin(3 * world.time), 0, COLORS.amber, 0.7);
    }
    lights.show();
    return world;
  };
}

function figureSystem(shell: Shell): System {
  const sprites = createSprites(shell.scenery);
  return (world) => {
    const hero = shell.placeOf(world.hero.eid);
    shell.centreOn(hero);
    for (const [eid, { breed }] of world.monsters) {
      const at = shell.placeOf(eid);
      const lurch = 0.2 * Math.sin(9 * world.time + eid);
      const angle = breed === 'bowman' ? angleBetween(at, hero) : shell.angleOf(eid) + lurch;
      sprites.add(breed, at, BREEDS[breed].radius, angle);
    }
    for (const { ember } of world.chunks.values()) if (ember) sprites.add('ember', ember, 0.6);
    for (const { at, velocity } of world.arrows) {
      sprites.add('arrow', at, 0.4, Math.atan2(velocity.y, velocity.x), COLORS.amber);
    }
    sprites.show();
    return world;
  };
}

/** Over the effects, which would hide it. */
function heroSystem(shell: Shell): System {
  const sprites = createSprites(shell.overlay);
  return (world) => {
    drawHero(shell, sprites, world);
    sprites.show();
    return world;
  };
}

/** With its health, the charge of its blast, and a pointer to the nearest ember. */
function drawHero(shell: Shell, sprites: Sprites, world: HordeWorld): void {
  const { eid, health, blastAt } = world.hero;
  const at = shell.placeOf(eid);
  sprites.add('hero', at, 1.2 * HERO.radius, shell.angleOf(eid));
  addGauge(sprites, { x: at.x, y: at.y - 1.6 }, 2.4, health, health > 0.3 ? COLORS.green : COLORS.red);
  addGauge(
    sprites,
    { x: at.x, y: at.y - 1.3 },
    2.4,
    Math.min(1, 1 - (blastAt - world.time) / BLAST.recharge),
    COLORS.teal,
  );
  const ember = nearestEmber(world, at)?.ember;
  if (!ember) return;
  const angle = angleBetween(at, ember);
  sprites.add('pointer', around(at, 2.6, angle / (2 * Math.PI)), 0.4, angle, COLORS.amber);
}
