// The tick, as a list of phases. Those in quotes are the mover's, in src/kernel/assembly.
import { copyOut } from '../components/mirror.js';
import { type CrowdState, type CrowdWorld, Stage, stateOf } from '../components/world.js';
import { checkNonNegative } from '../geometry/primitives/checks.js';
import { Written } from '../kernel/constants.js';
import { solveContacts } from '../kernel/contacts.js';
import { chunkCountOf, runPhase, tallyOf } from '../kernel/mover.js';
import { sortInPhases, updateHash } from '../kernel/spatial-hash.js';
import { trackLeaders } from './planner/following.js';
import { crossLinks } from './planner/links.js';
import { reviewOrders } from './planner/orders/book.js';
import { fadePushes } from './planner/pushes.js';
import { reviewListed } from './planner/review.js';
import { budgetOf, serveQueue } from './planner/search/serve.js';
import { watchWorld } from './sync/membership.js';
import { sendOutbox } from './sync/outbox.js';
import { stopCarried } from './sync/take-position.js';
import { swapWishes } from './sync/take-velocities.js';
import { takeWrites } from './sync/take-writes.js';
import { directTraffic } from './traffic/direct.js';

function beginTick(crowd: CrowdState): void {
  const { settings } = crowd.mover;
  if (crowd.dt > 0) settings.tick++;
  settings.isBlind = 0;
  crowd.searches.newOrders = crowd.searches.deferredOrders = crowd.wishes.length = 0;
  stopCarried(crowd);
  trackLeaders(crowd);
  takeWrites(crowd, Written.All);
  fadePushes(crowd);
  settings.isFiltered = crowd.selective.size > 0 || crowd.mesh.heights !== null ? 1 : 0;
  crowd.stats.agents = settings.rowCount;
}

function replan(crowd: CrowdState): void {
  const { mover } = crowd;
  reviewOrders(crowd, budgetOf(crowd));
  // Now, or the planner's first question would sort them on one thread.
  if (mover.runner) sortInPhases(mover, false);
  serveQueue(crowd);
  if (crowd.dt === 0) return;
  crossLinks(crowd);
  runPhase(mover, 'watchProgress');
  reviewListed(crowd);
  directTraffic(crowd);
  runPhase(mover, 'aim');
  swapWishes(crowd);
}

function sampledVO({ mover }: CrowdState, isIntegrateNext: boolean): void {
  sortInPhases(mover, false);
  runPhase(mover, 'think');
  runPhase(mover, isIntegrateNext ? ['accelerate', 'planMoves'] : 'accelerate');
}

function integrate(crowd: CrowdState, isPlanned: boolean, writes: Written): void {
  const { mover, stats } = crowd;
  sortInPhases(mover, false);
  if (!isPlanned) runPhase(mover, 'planMoves');
  solveContacts(mover);
  runPhase(mover, ['move', 'packResults'], writes);
  stats.awake = 0;
  for (let chunk = 0; chunk < chunkCountOf(mover); chunk++) stats.awake += tallyOf(mover, chunk).awake;
  if (stats.awake > 0) mover.isSorted = false;
}

/** By stage: the components that it reads, and those that it writes. */
const READS = [Written.All, 0, Written.DesiredVelocity | Written.Velocity, Written.Position | Written.Velocity];
const WRITES = [Written.DesiredVelocity, 0, Written.Velocity | Written.Heading, Written.Position | Written.Velocity];

/**
 * Runs some stages with no code of the game's between them. One that does not come after the last begins a new tick, so
 * any stage can be left out.
 */
export function runStages<World extends CrowdWorld>(world: World, first: Stage, last: Stage): World {
  const crowd = stateOf(world);
  const { mover } = crowd;
  checkNonNegative(crowd.dt, 'world.crowd.dt, the time step in seconds,');
  watchWorld(crowd);
  crowd.catchUp(crowd);
  mover.settings.dt = crowd.dt;
  const previous = first <= crowd.lastStage ? -1 : crowd.lastStage;
  crowd.lastStage = last;
  crowd.unindexed = null;
  crowd.isReplanAhead = first === Stage.Replan;

  const lacksAvoidance = first === Stage.Integrate && previous !== Stage.SampledVO;
  let writes = lacksAvoidance ? Written.Heading : 0;
  for (let stage = first; stage <= last; stage++) writes |= WRITES[stage];
  if (last >= Stage.SampledVO && crowd.wishes.length > 0) writes |= Written.DesiredVelocity;
  if (previous < 0) beginTick(crowd);
  else takeWrites(crowd, READS[first] | writes);
  if (first > Stage.SpatialHash && previous < Stage.SpatialHash) mover.settings.isBlind = 1;

  if (first === Stage.Replan) replan(crowd);
  if (crowd.dt > 0) {
    const avoids = first <= Stage.SampledVO && last >= Stage.SampledVO;
    if (first <= Stage.SpatialHash && last >= Stage.SpatialHash) updateHash(mover);
    // A wish counts in avoidance alone, so it must be taken back before the moves are planned.
    const plansMoves = avoids && last === Stage.Integrate && crowd.wishes.length === 0;
    if (avoids) sampledVO(crowd, plansMoves);
    if (lacksAvoidance) runPhase(mover, 'turn');
    if (last >= Stage.SampledVO) swapWishes(crowd);
    if (last === Stage.Integrate) integrate(crowd, plansMoves, writes);
    else if (writes !== 0) runPhase(mover, 'packResults', writes);
    if (last >= Stage.SampledVO) crowd.wishes.length = 0;
    copyOut(crowd, writes);
  }
  mover.settings.isBlind &= last === Stage.Integrate ? 0 : 1;
  sendOutbox(crowd);
  return world;
}
