import { pipe } from 'bitecs';
import { obstacleSystem, tickCrowd } from 'bitnav';
import { plateSystem } from '../shared/plate.js';
import { boxHolds, growBox } from '../shared/points.js';
import { startWorker, workerStats } from '../shared/worker-panel.js';
import { COLORS } from '../shell/colors.js';
import { bind, columns, headline, stat, stats, toggle } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { boxOfDoor, doorsRenderSystem } from './render.js';
import { actorsOf, createDoorsWorld, type Door, isOpen, patrolSystem, shutOffActors, toggleDoor } from './world.js';

const REACH_PIXELS = 12;

export const doorsDemo: Demo = {
  name: 'Doors',
  title: 'Shut a door on them',
  summary: 'Only those whose route broke plan again. One that is shut off waits for a way to open.',
  hint: 'Click a door to shut or open it. Shut both doors of a room to see red rings.',
  layers: ['floor', 'mesh', 'walls', 'corridors', 'agents'],
  start,
};

function start(shell: Shell): void {
  const worker = startWorker(shell);
  const settings = { usesWorker: false };
  let world = createDoorsWorld();
  const loop = {
    tick: pipe(patrolSystem, tickCrowd),
    frame: pipe(obstacleSystem, plateSystem(shell), shell.view.system, doorsRenderSystem(shell)),
  };

  function restart(): void {
    world = createDoorsWorld(settings.usesWorker ? worker : undefined);
    shell.run(world, loop);
  }

  shell.run(world, loop);
  shell.fit(world.crowd.mesh.bounds);
  shell.onPointer({
    tap(point) {
      const door = world.doors.find((each) => boxHolds(growBox(boxOfDoor(each), shell.pixels(REACH_PIXELS)), point));
      if (door) toggleDoor(world, door);
    },
  });

  const checkbox = (door: Door) =>
    toggle(`${door.name} door`, { get: () => isOpen(world, door), set: () => toggleDoor(world, door) });
  shell.section('Open doors', columns(130, world.doors.map(checkbox)));
  shell.section(
    'Actors',
    headline('Replanned by the last change', () => world.replans.last),
    stats(
      stat('Replanned in all', () => world.replans.total),
      stat('On patrol', () => actorsOf(world).length - shutOffActors(world).length, COLORS.teal),
      stat('Shut off', () => shutOffActors(world).length, COLORS.red),
    ),
  );
  shell.section(
    'Worker',
    toggle('Rebuild the whole mesh in a worker', bind(settings, 'usesWorker', restart)),
    workerStats(worker),
  );
}
