import { pipe } from 'bitecs';
import { obstacleSystem, tickCrowd } from 'bitnav';
import { liveMeshStats } from '../shared/mesh-panel.js';
import { plateSystem } from '../shared/plate.js';
import { treeSystem } from '../shared/trees.js';
import { bind, button, type Control, choice, row, stat, stats } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { createLog } from '../shell/log.js';
import { colorOfUnit, markerSystem } from './render.js';
import { type Cursor, rtsPointer } from './tools.js';
import { countInPlace, createRtsWorld, type RtsWorld, roamSystem, selectUnits, unitsOf } from './world.js';

const TOOLS = { Select: 'select', Wall: 'wall', Clear: 'clear', Harvest: 'harvest' } as const;

export const rtsDemo: Demo = {
  name: 'RTS',
  title: 'Build in their way',
  summary: 'Paint walls and fell trees. Each dab changes only the triangles that it touches.',
  hint: 'Drag to paint, or with Select to pick units; right-click or a long press sends them. Right-drag or two fingers pan.',
  layers: ['floor', 'mesh', 'walls', 'corridors', 'agents'],
  start,
};

function start(shell: Shell): void {
  const world = createRtsWorld();
  const cursor: Cursor = { tool: 'wall', at: null, box: null };
  shell.run(world, {
    tick: pipe(roamSystem, tickCrowd),
    // The obstacle system runs with the frames, so that units make way for the brush while the game is paused too.
    frame: pipe(obstacleSystem, plateSystem(shell), treeSystem(shell), shell.view.system, markerSystem(shell, cursor)),
  });
  shell.fit(world.crowd.mesh.bounds);
  shell.view.colorOf = (eid) => colorOfUnit(world, eid);
  shell.onPointer(rtsPointer(shell, world, cursor));

  shell.section(
    'Tool',
    choice('Tool', TOOLS, bind(cursor, 'tool')),
    row(
      button('Select all', () => selectUnits(world, () => true)),
      button('Dismiss', () => selectUnits(world, () => false)),
    ),
    stats(
      stat('Selected', () => unitsOf(world, world.Selected).length),
      stat('At their post', () => countInPlace(world)),
      stat('Trees', () => world.terrain.trees.size),
    ),
  );
  shell.section('Mesh', liveMeshStats(world.live));
  shell.section('Events', eventLog(world));
}

function eventLog(world: RtsWorld): Control {
  const log = createLog('Events');
  world.obstacles.events.on('swapped', ({ generation, rerouted }) => {
    log.write(`edit ${generation} followed, ${rerouted} rerouted`);
  });
  world.crowd.events.on('arrived', ({ eid }) => log.write(`unit ${eid} arrived`));
  world.crowd.events.on('blocked', ({ eid }) => log.write(`unit ${eid} is shut off`));
  return log;
}
