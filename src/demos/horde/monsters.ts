// The horde. Each monster gets one order in its life: `approach` the hero.
import { addEntity, removeEntity } from 'bitecs';
import { addAgent, agentState, approach, hasLineOfSight, isReachable } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { around, distance, toward } from '../shared/points.js';
import { between } from '../shared/random.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import { type Breed, type HordeWorld, Layer } from './state.js';

export const BREEDS = {
  ghoul: { radius: 0.3, maxSpeed: 4.6, health: 1, priority: 0, reach: { range: 0.2 } },
  brute: { radius: 0.7, maxSpeed: 3.9, health: 8, priority: 1, reach: { range: 0.3 } },
  bowman: {
    radius: 0.36,
    maxSpeed: 5.2,
    health: 2,
    priority: 1,
    reach: { range: 15, minRange: 10, lineOfSight: true },
  },
};

const SPAWNS_IN_TICK = 40;
/** Distances from the hero. Those left behind are removed, and so come back ahead. */
const SPAWN_FROM = 36;
const SPAWN_TO = 54;
const LOST_BEYOND = 62;
const ARROW = { speed: 13, seconds: 1.5, damage: 0.03, reload: 4, reach: 0.6 };

export function spawnSystem(world: HordeWorld): HordeWorld {
  const { monsters, size } = world;
  const hero = positionOf(world, world.hero.eid);
  for (const eid of monsters.keys()) {
    if (monsters.size > size || distance(positionOf(world, eid), hero) > LOST_BEYOND) removeMonster(world, eid);
  }
  for (let tries = 0; tries < SPAWNS_IN_TICK && monsters.size < size; tries++) trySpawn(world, SPAWN_FROM);
  return world;
}

/** It adds none if the place that it draws is solid or sealed off. */
export function trySpawn(world: HordeWorld, leastDistance: number): void {
  const { random, live } = world;
  const hero = positionOf(world, world.hero.eid);
  const luck = random();
  const breed: Breed = luck < 0.015 ? 'brute' : luck < 0.035 ? 'bowman' : 'ghoul';
  const { radius, maxSpeed, health, priority, reach } = BREEDS[breed];
  const at = around(hero, between(random, leastDistance, SPAWN_TO), random());
  if (!hasLineOfSight(live, at, at, { radius }) || !isReachable(live, at, hero)) return;
  const eid = addEntity(world);
  addAgent(world, eid, {
    ...at,
    radius,
    maxSpeed: maxSpeed * between(random, 0.85, 1.15),
    priority,
    layers: Layer.monster,
    avoidTraffic: false,
  });
  approach(world, eid, world.hero.eid, reach);
  world.monsters.set(eid, { breed, health, readyAt: world.time + ARROW.reload * random() });
}

export function wound(world: HordeWorld, eid: number, damage: number): void {
  const monster = world.monsters.get(eid);
  if (!monster) return;
  monster.health -= damage;
  if (monster.health > 0) return;
  addEffect(world, {
    kind: 'burst',
    at: positionOf(world, eid),
    color: COLORS.rose,
    radius: BREEDS[monster.breed].radius,
  });
  removeMonster(world, eid);
  world.slain++;
}

function removeMonster(world: HordeWorld, eid: number): void {
  world.monsters.delete(eid);
  removeEntity(world, eid);
}

/** `arrived` means in range and in sight, so a bowman needs no other test. */
export function archerySystem(world: HordeWorld): HordeWorld {
  const { time, crowd, live } = world;
  const hero = positionOf(world, world.hero.eid);
  for (const [eid, monster] of world.monsters) {
    if (monster.breed !== 'bowman' || time < monster.readyAt || agentState(world, eid) !== 'arrived') continue;
    monster.readyAt = time + ARROW.reload;
    const at = positionOf(world, eid);
    world.arrows.push({ at, velocity: toward(at, hero, ARROW.speed), landsAt: time + ARROW.seconds });
  }
  world.arrows = world.arrows.filter((arrow) => {
    const { at, velocity } = arrow;
    arrow.at = { x: at.x + velocity.x * crowd.dt, y: at.y + velocity.y * crowd.dt };
    if (distance(at, hero) > ARROW.reach) return time < arrow.landsAt && hasLineOfSight(live, at, arrow.at);
    world.hero.health -= ARROW.damage;
    addEffect(world, { kind: 'spark', at, color: COLORS.red, radius: 0.9 });
    return false;
  });
  return world;
}
