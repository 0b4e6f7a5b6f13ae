// The hero runs from ember to ember, shoots the nearest monster unasked, and has a blast.
import { agentsNear, hasLineOfSight, pushAgent, setGoal, steerAgent } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { distance, toward } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import { nearestEmber } from './map.js';
import { wound } from './monsters.js';
import { type HordeWorld, Layer } from './state.js';

export const HERO = { radius: 0.5, maxSpeed: 7.5 };
/** Within `core` it wounds as well as throws. */
export const BLAST = { reach: 14, core: 3.5, damage: 4, speed: 42, seconds: 0.6, recharge: 2.5 };
const BOLT = { reach: 8, reload: 0.07 };
/** What each monster that touches the hero takes: health in a second, and a share of its speed. */
const CLAW = { reach: 0.3, damage: 0.06, drag: 0.09 };
const EMBER = { reach: 1.6, health: 0.25 };
/** A hero that plays alone blasts when this many touch it. */
const CROWDED = 4;

export function heroSystem(world: HordeWorld): HordeWorld {
  const { hero, crowd } = world;
  const at = positionOf(world, hero.eid);
  const clawing = agentsNear(world, at, HERO.radius + CLAW.reach, { touching: true, mask: Layer.monster }).length;
  const speed = HERO.maxSpeed / (1 + CLAW.drag * clawing);
  crowd.components.MaxSpeed.value[hero.eid] = speed;
  hero.health -= CLAW.damage * clawing * crowd.dt;

  const chunk = nearestEmber(world, at);
  if (hero.course) steerAgent(world, hero.eid, { x: speed * hero.course.x, y: speed * hero.course.y });
  else if (chunk?.ember) setGoal(world, hero.eid, chunk.ember);
  if (!hero.course && clawing >= CROWDED) blast(world);

  if (chunk?.ember && distance(at, chunk.ember) < EMBER.reach) {
    addEffect(world, { kind: 'burst', at: chunk.ember, color: COLORS.amber, radius: 1.6 });
    chunk.ember = null;
    hero.health = Math.min(1, hero.health + EMBER.health);
    hero.blastAt = world.time;
    hero.bestEmbers = Math.max(hero.bestEmbers, ++hero.embers);
  }
  if (world.time >= hero.boltAt) shoot(world);
  if (hero.health <= 0) riseAgain(world);
  return world;
}

export function canBlast({ time, hero }: HordeWorld): boolean {
  return time >= hero.blastAt;
}

/** The thrown keep their order, so they come straight back. Walls stop them, and they shove those behind. */
export function blast(world: HordeWorld): void {
  if (!canBlast(world)) return;
  const at = positionOf(world, world.hero.eid);
  world.hero.blastAt = world.time + BLAST.recharge;
  world.arrows = world.arrows.filter((arrow) => distance(arrow.at, at) > BLAST.reach);
  addEffect(world, { kind: 'wave', at, color: COLORS.teal, radius: BLAST.reach });
  for (const eid of agentsNear(world, at, BLAST.reach, { mask: Layer.monster })) {
    const place = positionOf(world, eid);
    const gap = distance(at, place);
    pushAgent(world, eid, toward(at, place, BLAST.speed * (1 - gap / BLAST.reach)), { seconds: BLAST.seconds });
    if (gap < BLAST.core) wound(world, eid, BLAST.damage);
  }
}

function shoot(world: HordeWorld): void {
  const from = positionOf(world, world.hero.eid);
  const nearest = agentsNear(world, from, BOLT.reach, { mask: Layer.monster, limit: 4 });
  const victim = nearest.find((eid) => hasLineOfSight(world.live, from, positionOf(world, eid)));
  world.hero.boltAt = world.time + BOLT.reload;
  if (victim === undefined) return;
  addEffect(world, { kind: 'bolt', from, at: positionOf(world, victim), color: COLORS.teal });
  wound(world, victim, 1);
}

/** A fall costs the embers, and the next run starts on cleared ground. */
function riseAgain(world: HordeWorld): void {
  const at = positionOf(world, world.hero.eid);
  Object.assign(world.hero, { health: 1, embers: 0 });
  world.arrows = [];
  addEffect(world, { kind: 'wave', at, color: COLORS.red, radius: BLAST.reach });
  for (const eid of agentsNear(world, at, BLAST.reach, { mask: Layer.monster })) wound(world, eid, Infinity);
}
