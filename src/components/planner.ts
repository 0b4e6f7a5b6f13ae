import type { RouteRequest, RouteSearch } from '../geometry/paths/route-search.js';

/** The queue of agents that need a route, and the search that is under way. */
export interface Planner {
  /** Search steps in a tick, or null to follow the number of agents. */
  readonly budget: number | null;
  /** A ring of unversioned ids. It may hold agents that no longer need a route, but none twice. */
  readonly queue: Int32Array;
  /** Id -> 1 while it is in the ring. */
  readonly inQueue: Uint8Array;
  head: number;
  waiting: number;
  served: number;
  /** The agent whose search is under way, or -1. */
  current: number;
  readonly request: RouteRequest;
  stepsTaken: number;
  search: RouteSearch;
  /** `goalKey` -> how many agents are bound there. */
  readonly goalCounts: Map<number, number>;
}
