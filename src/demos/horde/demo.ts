import { pipe } from 'bitecs';
import { liveMeshStats } from '../shared/mesh-panel.js';
import { boxOf, growBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import { bind, formatMs, headline, slider, stat, stats, toggle, trigger } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { recentMs, type Timer, timed } from '../shell/timing.js';
import { blast, canBlast } from './hero.js';
import { inputSystem } from './input.js';
import { hordeRenderSystem } from './render.js';
import type { HordeWorld } from './state.js';
import { createHordeWorld, HORDE_SIZES, tickHorde } from './world.js';

export const hordeDemo: Demo = {
  name: 'Horde',
  title: 'Keep running',
  summary:
    'Gather embers on a map with no end. Every monster finds its own way to you, and the bowmen keep their distance.',
  hint: 'Run with WASD or the arrows, or hold the mouse or a finger down. Space or the right button blasts.',
  layers: [],
  start,
};

const FIRST_SIZE = 2000;
/** How far the hero sees along the screen's shorter side. */
const SIGHT = 19;

function start(shell: Shell): void {
  const world = createHordeWorld(FIRST_SIZE);
  const { hero } = world;
  const timer: Timer = { name: 'Tick', color: COLORS.teal, times: [] };
  const tick = timed(timer, tickHorde);
  shell.run(world, { tick, frame: pipe(inputSystem(shell, world), hordeRenderSystem(shell), shell.view.system) });
  shell.fit(growBox(boxOf(0, 0, 0, 0), SIGHT));
  shell.overMap(
    trigger(
      'Blast',
      () => blast(world),
      () => canBlast(world),
    ),
  );

  shell.section(
    'Run',
    headline('Embers', () => hero.embers),
    stats(
      stat('Best', () => hero.bestEmbers),
      stat('Slain', () => world.slain),
      stat('Health', () => `${Math.ceil(100 * hero.health)}%`),
    ),
    toggle('Plays by itself', {
      get: () => hero.course === null,
      set(isAlone) {
        hero.course = isAlone ? null : { x: 0, y: 0 };
      },
    }),
  );
  shell.section(
    'Horde',
    slider('Size', HORDE_SIZES, bind(world, 'size')),
    stats(
      stat('Chasing', () => world.monsters.size),
      stat(timer.name, () => formatMs(recentMs(timer))),
    ),
  );
  shell.section(
    'Map',
    placeStats(world),
    liveMeshStats(() => world.live),
  );
}

function placeStats(world: HordeWorld) {
  const at = () => positionOf(world, world.hero.eid);
  return stats(
    stat('East', () => Math.round(at().x) || 0),
    stat('South', () => Math.round(at().y) || 0),
    stat('Chunks loaded', () => world.chunks.size),
  );
}
