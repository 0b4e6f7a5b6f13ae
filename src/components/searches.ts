import type { GoalField } from '../geometry/paths/goal-field.js';
import type { RouteRequest, RouteSearch } from '../geometry/paths/route-search.js';

/** A request, and the steps that a shared search has spent on it. One that was cancelled leaves the search part grown. */
export interface SharedRequest extends RouteRequest {
  steps: number;
}

/** One search outward from a goal, which serves every agent sent there. */
export interface SharedSearch {
  field: GoalField;
  /** The requests that it has served or is serving. A snapshot regrows the field from them. Empty when unused. */
  requests: SharedRequest[];
  /** The value of `served` when it was last used. */
  usedAt: number;
}

/** Why an agent waits for a search, the most pressing first. */
export const enum Need {
  None = 0,
  /** The game has given it a goal, and a player may be watching. */
  Order = 1,
  Route = 2,
  /** It can do without. Its search is interrupted by any other. */
  BetterRoute = 3,
}

/** Unversioned ids. It may hold agents that no longer need a route, but none twice. */
export interface Ring {
  readonly need: Need;
  ids: Int32Array;
  head: number;
  size: number;
}

/** The queue of agents that need a route, and the search that is under way. */
export interface Searches {
  /** Search steps in a tick, or null to follow the number of agents. */
  readonly budget: number | null;
  /** One for each `Need`, in order. */
  readonly rings: readonly Ring[];
  /** Id -> a bit for each ring that it is in. */
  readonly inQueue: Uint8Array;
  served: number;
  /** Steps spent outside the queue, which the budget has yet to pay for. */
  owed: number;
  /** The most that the default budget may be in the next tick. */
  ceiling: number;
  /** New goals taken in during this tick, and those left for a later one. */
  newOrders: number;
  deferredOrders: number;
  /** The agent whose search is under way, or -1. */
  current: number;
  need: Need;
  readonly request: RouteRequest;
  /** Which shared search serves it, or -1 for `search`. */
  sharedIndex: number;
  /** The steps that `search` has spent on it. */
  stepsTaken: number;
  search: RouteSearch;
  readonly shared: SharedSearch[];
  /** `goalKey` -> how many agents are bound there. */
  readonly goalCounts: Map<number, number>;
}
