import { checkInteger, checkPositive, refuse } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import { FEW_ROWS } from '../kernel/threads.js';
import { MAX_THREADS } from '../worker/threads/board.js';
import { createCrowdThreads } from '../worker/threads/pool.js';
import { type Arguments, type Command, Exit, numberOption, textOption } from './command.js';
import { planJourneys } from './crowd-journeys.js';
import type { Walk } from './crowd-walk.js';
import { checkOutput, writeFiles } from './disk.js';
import { drawMap, type LoadedMap, loadMap, MAP_OPTIONS } from './load-map.js';
import { countOf, formatMs, formatNumber, printFacts } from './print.js';

const MAX_AGENTS = 1_000_000;
const MAX_SECONDS = 86_400;

export const crowd: Command = {
  name: 'crowd',
  summary: 'Walk a crowd across a map, and print arrivals and tick times.',
  operand: 'MAP',
  options: {
    agents: { value: 'N', help: 'How many; fewer if the map cannot hold them (default: 1000)' },
    seconds: { value: 'S', help: 'Game time to simulate, at 60 ticks a second (default: 60)' },
    seed: { value: 'N', help: 'Picks the starts and goals (default: 1)' },
    radius: { value: 'R', help: "Each agent's radius (default: 0.3 cells, or 1/200 of the map)" },
    speed: { value: 'V', help: 'Top speed, in units a second (default: 10 radii)' },
    threads: { value: 'N', help: 'How many share each tick; the walk is the same (default: 1)' },
    svg: { value: 'FILE', help: 'Draw the map, some trails, and where everyone ended' },
    ...MAP_OPTIONS,
  },
  run: runCrowd,
};

function defaultRadius({ map, mesh: { bounds } }: LoadedMap): number {
  if ('grid' in map) return 0.3 * map.options.cellSize;
  return Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) / 200;
}

/** The other commands work where bitecs, a peer dependency, is not installed. */
async function importWalk() {
  try {
    return await import('./crowd-walk.js');
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new NavError('NOT_FOUND', 'This command needs bitecs; run "npm install bitecs".', { cause });
  }
}

async function runCrowd(args: Arguments): Promise<Exit> {
  const wanted = numberOption(args, 'agents', (value, name) => checkInteger(value, name, 1, MAX_AGENTS)) ?? 1000;
  const seed = numberOption(args, 'seed', (value, name) => checkInteger(value, name, 0, Number.MAX_SAFE_INTEGER)) ?? 1;
  const seconds = numberOption(args, 'seconds', checkPositive) ?? 60;
  if (seconds > MAX_SECONDS) refuse('--seconds', seconds, `at most ${MAX_SECONDS}, a day`);
  const threadCount = numberOption(args, 'threads', (value, name) => checkInteger(value, name, 1, MAX_THREADS)) ?? 1;
  const loaded = loadMap(args);
  const { mesh } = loaded;
  if (mesh.triangleCount === 0) throw new NavError('NOT_FOUND', `${args.operand} has no floor for agents to walk on.`);
  const radius = numberOption(args, 'radius', checkPositive) ?? defaultRadius(loaded);
  const maxSpeed = numberOption(args, 'speed', checkPositive) ?? 10 * radius;
  const svgPath = textOption(args, 'svg');
  if (svgPath !== undefined) checkOutput(svgPath, loaded.inputs);
  const { walkCrowd } = await importWalk();

  const journeys = planJourneys(mesh, wanted, radius, seed);
  const room = `${args.operand} has room for ${countOf(journeys.length, 'agent')} of radius ${formatNumber(radius)}`;
  if (journeys.length === 0) throw new NavError('LIMIT_EXCEEDED', `${room}.`);
  if (journeys.length < wanted) console.error(`bitnav: warning: ${room}, not ${wanted}.`);
  const isLarge = journeys.length > FEW_ROWS;
  if (threadCount > 1 && !isLarge) console.error(`bitnav: warning: up to ${FEW_ROWS} agents run on one thread.`);
  const threads = createCrowdThreads(isLarge ? threadCount : 1);
  await threads.ready;
  const walk = walkCrowd(mesh, journeys, { radius, maxSpeed, seconds, threads });
  threads.dispose();

  printFacts({
    map: `${countOf(mesh.triangleCount, 'triangle')}, read and built in ${formatMs(loaded.loadMs)}`,
    agents: `${journeys.length} of radius ${formatNumber(radius)} and speed ${formatNumber(maxSpeed)}`,
    ...(threadCount > 1 && { threads: walk.threads }),
    ...describeWalk(walk),
  });
  if (svgPath !== undefined) {
    const discs = walk.ends.map((end) => ({ ...end, radius }));
    writeFiles({ [svgPath]: drawMap(loaded, { trails: walk.trails, discs, edges: false }) }, loaded.inputs);
  }
  return Exit.Success;
}

function describeWalk({ states, seconds, tickMs, kernel }: Walk): Record<string, string | number> {
  const count = (state: string) => states.filter((other) => other === state).length;
  const sorted = tickMs.slice().sort();
  const percentile = (share: number) => formatMs(sorted[Math.ceil(share * sorted.length) - 1]);
  return {
    simulated: `${formatNumber(seconds)} s in ${countOf(sorted.length, 'tick')}, on the ${kernel} kernel`,
    arrived: `${count('arrived')} (${Math.floor((1000 * count('arrived')) / states.length) / 10}%)`,
    moving: count('moving'),
    planning: count('planning'),
    blocked: count('blocked'),
    tick: `median ${percentile(0.5)}, 99th percentile ${percentile(0.99)}, worst ${percentile(1)}`,
  };
}
