import { pipe } from 'bitecs';
import {
  type CrowdThreads,
  integrateSystem,
  type KernelName,
  replanSystem,
  sampledVOSystem,
  spatialHashSystem,
} from 'bitnav';
import { pickAgent } from '../shared/picking.js';
import { plateSystem } from '../shared/plate.js';
import { COLORS } from '../shell/colors.js';
import { bind, choice, formatMs, headline, slider, stat, stats, toggle } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { recentMs, stackedPlot, type Timer, timed } from '../shell/timing.js';
import { SCENES, type SceneKind } from './scenes.js';
import { threadSwitch } from './threads.js';
import { createStressWorld, tripSystem } from './world.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 50_000, 75_000, 100_000, 150_000, 200_000];
const MOST_ON_ONE_THREAD = 3072;
const KERNELS: Record<string, KernelName> = { 'WebAssembly SIMD': 'wasm', JavaScript: 'js' };

export const stressDemo: Demo = {
  name: 'Stress',
  title: 'Rush hour',
  summary: 'Every agent plans its own route, steers round the others and stays off the walls.',
  hint: 'Scroll or pinch to zoom in, and drag to pan. Click an agent to see the velocities that it weighs.',
  layers: ['floor', 'walls', 'agents', 'candidates'],
  start,
};

function start(shell: Shell): void {
  const settings = {
    scene: SCENES.Town as SceneKind,
    count: SCENES.Town.usualCount,
    kernel: 'wasm' as KernelName,
    threads: undefined as CrowdThreads | undefined,
  };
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
  const build = () => createStressWorld(settings.scene, settings.count, settings.kernel, settings.threads);
  let world = build();

  function show(): void {
    for (const { times } of stages) times.length = 0;
    shell.run(world, loop);
    shell.fit(world.crowd.mesh.bounds);
  }

  function restart(): void {
    settings.count = Math.min(settings.count, settings.scene.maxCount ?? Infinity);
    world = build();
    show();
  }

  function changeScene(): void {
    settings.count = settings.scene.usualCount;
    restart();
  }

  function countThreads(): number {
    const isShared = world.crowd.kernel === 'wasm' && settings.count > MOST_ON_ONE_THREAD;
    return (isShared && settings.threads?.count) || 1;
  }

  show();
  shell.view.colorOf = (eid) => world.colors[eid];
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
    threadSwitch(shell, settings, restart),
    toggle('Tolls and lanes', bind(shell.view.layers.traffic, 'visible')),
  );
  showTimes(shell, stages);
  shell.section(
    'Crowd',
    stats(
      stat('Walking', () => world.crowd.stats.awake),
      stat('Waiting for a route', () => world.crowd.stats.queued),
      stat('Stuck', () => world.crowd.stats.stuck),
      stat('Triangles', () => world.crowd.mesh.triangleCount),
      stat('Kernel in use', () => world.crowd.kernel),
      stat('Threads in use', countThreads),
    ),
  );
}

function showTimes(shell: Shell, timers: Timer[]): void {
  shell.section(
    'Time',
    headline('Whole tick', () => formatMs(recentMs(...timers))),
    headline('Drawing', () => formatMs(recentMs(shell.drawing))),
    stackedPlot(timers),
    stats(...timers.map((timer) => stat(timer.name, () => formatMs(recentMs(timer)), timer.color))),
  );
}
