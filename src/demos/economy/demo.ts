import { pipe } from 'bitecs';
import { obstacleSystem, tickCrowd } from 'bitnav';
import { liveMeshStats } from '../shared/mesh-panel.js';
import { plateSystem } from '../shared/plate.js';
import { treeSystem } from '../shared/trees.js';
import { button, type Control, headline, row, stat, stats } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { regrowthSystem } from './forest.js';
import { jobSystem, slotSystem } from './jobs.js';
import { ROLE_COLORS, villageRenderSystem } from './render.js';
import type { Site } from './sites.js';
import {
  createEconomyWorld,
  type EconomyWorld,
  hasRoom,
  peonsOf,
  type Role,
  spawnPeons,
  toggleBoulder,
} from './world.js';

const ROLES: { role: Role; name: string; atStart: number }[] = [
  { role: 'miner', name: 'Miners', atStart: 60 },
  { role: 'forester', name: 'Foresters', atStart: 60 },
  { role: 'wanderer', name: 'Wanderers', atStart: 30 },
];
const SPAWN_COUNT = 10;

export const economyDemo: Demo = {
  name: 'Crowd',
  title: 'A peon economy',
  summary: 'Peons share slots at the mine and the hall. The mesh follows each tree that they fell.',
  hint: 'Click to drop or lift a boulder; one on a slot gets its peon evicted. A white rim marks a peon with a load.',
  layers: ['floor', 'mesh', 'walls', 'agents'],
  start,
};

function start(shell: Shell): void {
  const world = createEconomyWorld();
  for (const { role, atStart } of ROLES) spawnPeons(world, role, atStart);
  shell.run(world, {
    tick: pipe(jobSystem, slotSystem, regrowthSystem, tickCrowd),
    frame: pipe(obstacleSystem, plateSystem(shell), treeSystem(shell), shell.view.system, villageRenderSystem(shell)),
  });
  shell.fit(world.crowd.mesh.bounds);
  shell.view.colorOf = (eid) => ROLE_COLORS[world.Peon[eid].role];
  shell.onPointer({ tap: (point) => shell.warn(toggleBoulder(world, point) ?? '') });

  shell.section('Peons', ...peonControls(world));
  shell.section('Economy', ...economyStats(world));
  shell.section(
    'Mesh',
    liveMeshStats(() => world.live),
  );
}

function peonControls(world: EconomyWorld): Control[] {
  const count = (role: Role) => peonsOf(world).filter((eid) => world.Peon[eid].role === role).length;
  const spawnButton = (role: Role, name: string) =>
    button(`+ ${name}`, () => spawnPeons(world, role, SPAWN_COUNT), { enabled: () => hasRoom(world) });
  return [
    row(...ROLES.map(({ role, name }) => spawnButton(role, name))),
    stats(...ROLES.map(({ role, name }) => stat(name, () => count(role), ROLE_COLORS[role]))),
  ];
}

function economyStats({ tally, hall, mine, terrain }: EconomyWorld): Control[] {
  const inUse = ({ holders, slots }: Site) => `${holders.size} of ${slots.length}`;
  return [
    headline('Goods delivered', () => tally.gold + tally.wood),
    stats(
      stat('Gold', () => tally.gold),
      stat('Wood', () => tally.wood),
      stat('Mine slots in use', () => inUse(mine)),
      stat('Hall slots in use', () => inUse(hall)),
      stat('Forest cells left', () => terrain.trees.size),
      stat('Evictions', () => tally.evictions),
    ),
  ];
}
