import { pipe } from 'bitecs';
import { integrateSystem, type KernelName, replanSystem, sampledVOSystem, spatialHashSystem } from 'bitnav';
import { pickAgent } from '../shared/picking.js';
import { plateSystem } from '../shared/plate.js';
import { COLORS } from '../shell/colors.js';
import { bind, choice, formatMs, headline, slider, stat, stats, toggle } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { recentMs, stackedPlot, type Timer, timed } from '../shell/timing.js';
import { SCENES, type SceneKind, type Trip } from './scenes.js';
import { createStressWorld, tripSystem } from './world.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 20_000, 30_000, 40_000, 50_000];
const KERNELS: Record<string, KernelName> = { 'WebAssembly SIMD': 'wasm', JavaScript: 'js' };
const COMPASS = [COLORS.amber, COLORS.rose, COLORS.violet, COLORS.teal, COLORS.blue, COLORS.green];

export const stressDemo: Demo = {
  name: 'Stress',
  title: 'Rush hour',
  summary: 'Every agent plans its own route, steers round the others and stays off the walls, all on one thread.',
  hint: 'Scroll or pinch to zoom in, and drag to pan. Click an agent to see the velocities that it weighs.',
  layers: ['floor', 'walls', 'agents', 'candidates'],
  start,
};

function start(shell: Shell): void {
  const settings = { scene: SCENES.Town as SceneKind, count: SCENES.Town.usualCount, kernel: 'wasm' as KernelName };
  const stages = [
    { name: 'Replan', system: replanSystem, color: COLORS.violet, times: [] },
    { name: 'Spatial hash', system: spatialHashSystem, color: COLORS.blue, times: [] },
    { name: 'Sampled VO', system: sampledVOSystem, color: COLORS.teal, times: [] },
    { name: 'Integrate', system: integrateSystem, color: COLORS.amber, times: [] },
  ];
  const [replan, spatialHash, sampledVO, integrate] = stages.map((stage) => timed(stage, stage.system));
  const loop = {
    tick: pipe(tripSystem, replan, spatialHash, sampledVO, integrate),
    frame: pipe(plateSystem(shell), shell.view.system),
  };
  const build = () => createStressWorld(settings.scene, settings.count, settings.kernel);
  let world = build();

  function show(): void {
    for (const { times } of stages) times.length = 0;
    shell.run(world, loop);
    shell.fit(world.crowd.mesh.bounds);
  }

  function restart(): void {
    world = build();
    show();
  }

  function changeScene(): void {
    settings.count = settings.scene.usualCount;
    restart();
  }

  show();
  shell.view.colorOf = (eid) => colorOfTrip(world.trips[eid]);
  shell.onPointer({
    tap(point) {
      shell.view.inspected = pickAgent(shell, world, point);
    },
  });
  shell.section(
    'Scene',
    choice('Scene', SCENES, bind(settings, 'scene', changeScene)),
    slider('Agents', COUNTS, bind(settings, 'count', restart), { onRelease: true }),
    choice('Kernel', KERNELS, bind(settings, 'kernel', restart)),
    toggle('Tolls and lanes', bind(shell.view.layers.traffic, 'visible')),
  );
  showTimes(shell, stages);
  shell.section(
    'Crowd',
    stats(
      stat('Walking', () => world.crowd.stats.awake - world.crowd.stats.queued),
      stat('Waiting for a route', () => world.crowd.stats.queued),
      stat('Stuck', () => world.crowd.stats.stuck),
      stat('Triangles', () => world.crowd.mesh.triangleCount),
      stat('Kernel in use', () => world.crowd.kernel),
    ),
  );
}

function showTimes(shell: Shell, timers: Timer[]): void {
  shell.section(
    'Time',
    headline('Whole tick', () => formatMs(recentMs(...timers))),
    stackedPlot(timers),
    stats(...timers.map((timer) => stat(timer.name, () => formatMs(recentMs(timer)), timer.color))),
  );
}

/** By the way that the trip leads, so that lanes show as stripes. */
function colorOfTrip({ from, to }: Trip): number {
  const turns = Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI) + 1;
  return COMPASS[Math.round(turns * COMPASS.length) % COMPASS.length];
}
