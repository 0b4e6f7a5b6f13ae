// The peons' jobs: approach a site, wait for a slot, enter it, work, and carry the goods to the hall.
import { clearGoal, type Point, setGoal } from 'bitnav';
import { distance } from '../shared/points.js';
import { hasStopped, positionOf, roam } from '../shared/roaming.js';
import { nearestFreeSlot, type Site, type Slot } from './sites.js';
import { type EconomyWorld, peonsOf, workplaceOf } from './world.js';

/** Within this of its gate a peon joins the queue, and within this of its slot it can work. */
const GATE_REACH = 3;
const SLOT_REACH = 0.45;
/** A peon is evicted if it takes this many times as long as a straight walk, and this many seconds more. */
const PATIENCE = 2;
const GRACE_SECONDS = 5;
/** More than this would only stand in the way, so the others go for a stroll and ask again. */
const CALLERS_PER_SLOT = 3;
const SLOT_REST_SECONDS = 10;

export function jobSystem(world: EconomyWorld): EconomyWorld {
  world.time += world.crowd.dt;
  for (const eid of peonsOf(world)) {
    if (world.Peon[eid].role === 'wanderer') roam(world, eid, world.random);
    else advanceTask(world, eid);
  }
  return world;
}

/** Gives the first peon in each queue a slot, if one is free. */
export function slotSystem(world: EconomyWorld): EconomyWorld {
  for (const site of [world.hall, world.mine, world.forest]) {
    const eid = site.queue.at(0);
    if (eid === undefined) continue;
    const from = positionOf(world, eid);
    const slot = nearestFreeSlot(site, from, world.time);
    if (slot) grantSlot(world, eid, site, slot, from);
  }
  return world;
}

function grantSlot(world: EconomyWorld, eid: number, site: Site, slot: Slot, from: Point): void {
  const walkSeconds = distance(from, slot.place) / world.crowd.components.MaxSpeed.value[eid];
  site.queue.shift();
  site.callers.delete(eid);
  site.holders.set(slot, eid);
  world.Peon[eid].task = { step: 'enter', site, slot, until: world.time + PATIENCE * walkSeconds + GRACE_SECONDS };
  setGoal(world, eid, { ...slot.place, arriveRadius: SLOT_REACH / 2 });
}

function advanceTask(world: EconomyWorld, eid: number): void {
  const peon = world.Peon[eid];
  const { task } = peon;
  if (task.step === 'start') {
    if (hasStopped(world, eid)) setOut(world, eid);
  } else if (task.step === 'approach' && hasStopped(world, eid)) {
    task.site.queue.push(eid);
    // With no goal to press back to, it lets those with a slot through.
    clearGoal(world, eid);
    peon.task = { step: 'wait', site: task.site };
  } else if (task.step === 'enter' && distance(positionOf(world, eid), task.slot.place) < SLOT_REACH) {
    peon.task = { ...task, step: 'work', until: world.time + task.site.workSeconds };
  } else if ('until' in task && world.time > task.until) {
    task.site.holders.delete(task.slot);
    if (task.step === 'work') finishWork(world, eid, task.site, task.slot);
    else evict(world, task.slot);
    setOut(world, eid);
  }
}

function setOut(world: EconomyWorld, eid: number): void {
  const peon = world.Peon[eid];
  const site = peon.isLoaded ? world.hall : workplaceOf(world, peon.role);
  if (!peon.isLoaded && site.callers.size >= CALLERS_PER_SLOT * site.slots.length) {
    peon.task = { step: 'start' };
    roam(world, eid, world.random);
    return;
  }
  site.callers.add(eid);
  peon.task = { step: 'approach', site };
  setGoal(world, eid, { ...site.gate(positionOf(world, eid)), arriveRadius: GATE_REACH });
}

function finishWork(world: EconomyWorld, eid: number, site: Site, slot: Slot): void {
  const peon = world.Peon[eid];
  site.finish?.(slot);
  if (peon.isLoaded) world.tally[peon.role === 'miner' ? 'gold' : 'wood']++;
  peon.isLoaded = !peon.isLoaded;
}

function evict(world: EconomyWorld, slot: Slot): void {
  slot.restsUntil = world.time + SLOT_REST_SECONDS;
  world.tally.evictions++;
}
