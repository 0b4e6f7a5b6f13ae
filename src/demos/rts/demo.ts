import { pipe } from 'bitecs';
import { agentState } from 'bitnav';
import { createChangeCheck } from '../shared/changes.js';
import { liveMeshStats } from '../shared/mesh-panel.js';
import { boxOf } from '../shared/points.js';
import { bind, button, type Control, choice, headline, row, stat, stats } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { canTrain, train } from './build.js';
import { MAP } from './map.js';
import { holdSelected } from './orders.js';
import { unitsOf } from './pieces.js';
import { rtsRenderSystem } from './render.js';
import { KINDS, type Kind, piecesOf, type RtsWorld, Side } from './state.js';
import { rtsKeys, rtsPointer, type Seat, selectArmy, selectWorkers } from './tools.js';
import { createRtsWorld, outcomeOf, tickRts } from './world.js';

export const rtsDemo: Demo = {
  name: 'RTS',
  title: 'Hold the passes',
  summary: 'Raiders are coming for your hall. Form a line, wall them into a maze, and raze their three huts.',
  hint: 'Drag to select. Right-click (or long-press) to move, attack or fell; drag from there to draw a formation. H holds.',
  layers: ['mesh'],
  start,
};

const TOOLS = { Select: 'select', Wall: 'wall', Tower: 'tower', Clear: 'clear' } as const;
const RECRUITS: Record<string, Kind> = { Soldier: 'soldier', Archer: 'archer', Tank: 'tank' };
const ENDINGS = { won: 'The last hut has fallen, and the valley is yours.', lost: 'Your hall has fallen.' };

function start(shell: Shell): void {
  const seat: Seat = { world: createRtsWorld(), tool: 'select', at: null, box: null, front: null };
  const frame = pipe(rtsRenderSystem(shell, seat), shell.view.system, endingSystem(shell));
  const run = () => shell.run(seat.world, { tick: tickRts, frame });
  run();
  shell.fit(boxOf(MAP.x, MAP.y, MAP.width, MAP.height));
  shell.onPointer(rtsPointer(shell, seat));
  shell.onKeys(rtsKeys(shell, seat));

  shell.section('Orders', ...orderControls(seat));
  shell.section(
    'Build',
    headline('Logs', () => seat.world.logs),
    choice('Tool', TOOLS, bind(seat, 'tool')),
    row(...Object.entries(RECRUITS).map(([name, kind]) => recruitButton(seat, name, kind))),
  );
  shell.section(
    'Battle',
    stats(
      stat('Raiders', () => unitsOf(seat.world, Side.raiders).length),
      stat('Next raid', () => (outcomeOf(seat.world) ? 'none' : `${Math.ceil(seat.world.raidAt - seat.world.time)} s`)),
      stat('Huts left', () => piecesOf(seat.world, 'hut').length),
      stat('Trees', () => seat.world.terrain.trees.size),
    ),
    liveMeshStats(() => seat.world.live),
    button('New game', () => {
      seat.world = createRtsWorld();
      run();
    }),
  );
}

function orderControls(seat: Seat): Control[] {
  const selected = () => [...seat.world.selected];
  return [
    row(
      button('Army', () => selectArmy(seat)),
      button('Workers', () => selectWorkers(seat)),
      button('Hold', () => holdSelected(seat.world), { enabled: () => seat.world.selected.size > 0 }),
    ),
    stats(
      stat('Selected', () => seat.world.selected.size),
      stat('In place', () => selected().filter(({ eid }) => agentState(seat.world, eid) === 'arrived').length),
      stat('Holding', () => selected().filter(({ duty }) => duty === 'hold').length),
    ),
  ];
}

function recruitButton(seat: Seat, name: string, kind: Kind): Control {
  return button(`${name} ${KINDS[kind].price}`, () => train(seat.world, kind), {
    enabled: () => canTrain(seat.world, kind),
  });
}

function endingSystem(shell: Shell): (world: RtsWorld) => RtsWorld {
  const hasChanged = createChangeCheck();
  return (world) => {
    const outcome = outcomeOf(world);
    if (hasChanged(outcome)) shell.warn(outcome ? ENDINGS[outcome] : '');
    return world;
  };
}
