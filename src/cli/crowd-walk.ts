// The simulation behind `bitnav crowd`, and the command's only use of bitecs.
import { addEntity, createWorld } from 'bitecs';
import {
  type AgentState,
  addAgent,
  agentState,
  type CrowdThreads,
  type NavMesh,
  type Point,
  setGoal,
  tickCrowd,
  withCrowd,
} from '../index.js';
import type { Journey } from './crowd-journeys.js';

const TICKS_PER_SECOND = 60;
const MAX_TRAILS = 500;
const POINTS_PER_TRAIL = 400;
const PROGRESS_INTERVAL_MS = 200;

interface WalkOptions {
  readonly radius: number;
  readonly maxSpeed: number;
  readonly seconds: number;
  readonly threads: CrowdThreads;
}

/** How a walk ended. */
export interface Walk {
  readonly seconds: number;
  readonly kernel: string;
  readonly threads: number;
  readonly tickMs: Float64Array;
  readonly states: readonly AgentState[];
  readonly ends: readonly Point[];
  /** Of a sample of the agents. */
  readonly trails: readonly Point[][];
}

/** Rewrites one line of a terminal. A log file gets nothing. */
function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function walkCrowd(
  mesh: NavMesh,
  journeys: readonly Journey[],
  { radius, maxSpeed, seconds, threads }: WalkOptions,
): Walk {
  const world = withCrowd(createWorld(), mesh, { capacity: journeys.length + 1, threads });
  const agents = journeys.map(({ start, goal }) => {
    const eid = addEntity(world);
    addAgent(world, eid, { ...start, radius, maxSpeed });
    setGoal(world, eid, goal);
    return eid;
  });
  const { Position } = world.crowd.components;
  const placeOf = (eid: number): Point => ({ x: Position.x[eid], y: Position.y[eid] });
  const listStates = () => agents.map((eid) => agentState(world, eid));
  const traced = agents.filter((_, i) => i % Math.ceil(agents.length / MAX_TRAILS) === 0);
  const trails = traced.map((eid) => [placeOf(eid)]);

  const tickMs = new Float64Array(Math.max(1, Math.round(seconds * TICKS_PER_SECOND)));
  const ticksPerPoint = Math.ceil(tickMs.length / POINTS_PER_TRAIL);
  let nextProgress = 0;
  for (let tick = 1; tick <= tickMs.length; tick++) {
    const started = performance.now();
    tickCrowd(world, 1 / TICKS_PER_SECOND);
    tickMs[tick - 1] = performance.now() - started;
    if ((tickMs.length - tick) % ticksPerPoint === 0)
      for (const [i, eid] of traced.entries()) trails[i].push(placeOf(eid));
    if (started < nextProgress) continue;
    nextProgress = started + PROGRESS_INTERVAL_MS;
    const arrived = listStates().filter((state) => state === 'arrived').length;
    showProgress(`${(tick / TICKS_PER_SECOND).toFixed(1)} of ${seconds} s, ${arrived} of ${agents.length} arrived`);
  }
  showProgress('');
  const { kernel } = world.crowd;
  return {
    seconds: tickMs.length / TICKS_PER_SECOND,
    kernel,
    threads: kernel === 'wasm' ? threads.count : 1,
    tickMs,
    states: listStates(),
    ends: agents.map(placeOf),
    trails,
  };
}
