import type { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';

/** `'noRoom'`: all places in range of the target are taken, or there is nowhere further to flee. */
export type BlockedReason = 'noRoute' | 'noRoom';

/** What `world.crowd.events` reports. Listeners run between stages, so they may add, order and remove agents. */
export type CrowdEvents = {
  /** Its `agentState` has become `'arrived'`: once for each plain goal, and each time under `approach` or `flee`. */
  arrived: { eid: number };
  /** The agent cannot carry out its order for now. It gets as near as it can, and goes on when that changes. */
  blocked: { eid: number; reason: BlockedReason };
  /** The agent has made no progress for some seconds, other than waiting its turn. `blocker` is an entity, or 0. */
  stuck: { eid: number; blocker: number };
  /** The agent has set out along the mesh's link number `link`. With `manualLinks` it waits for `finishLink`. */
  linkStarted: { eid: number; link: number; from: Point; to: Point };
  /** The agent is back on the floor, at the link's far end. */
  linkFinished: { eid: number; link: number };
  /** The entity that the agent followed, approached or fled is gone, and the agent is idle. */
  targetLost: { eid: number };
  /** The game wrote a bad value, such as NaN, into a component. The last good value has been put back. */
  invalid: { eid: number; error: NavError };
};

/** An event that waits for the end of its stage. */
export type PendingEvent = { [Type in keyof CrowdEvents]: [Type, CrowdEvents[Type]] }[keyof CrowdEvents];

/** What waits for the end of a stage, since it runs the game's listeners and observers. */
export interface Outbox {
  readonly events: PendingEvent[];
  /** Entity -> how many events were waiting when it left the crowd. Its own among them are not sent. */
  readonly departures: Map<number, number>;
  /** The ids whose components may not match their state. */
  readonly untagged: number[];
}
