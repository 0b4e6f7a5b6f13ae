import type { Route } from '../geometry/paths/route.js';
import type { AgentTable } from './agent-table.js';

/** Every agent's waypoints, in world coordinates. */
export interface CorridorPool {
  /** Waypoints handed out so far, those of dropped corridors included. */
  used: number;
  x: Float64Array;
  y: Float64Array;
  z: Float32Array;
  /** 1 or -1: a corner to keep on the left or right. 0: a point to walk through. From `FIRST_LINK` up: a link's start. */
  kind: Int32Array;
}

/** A waypoint of the kind `FIRST_LINK + k` starts link k, which leads to the next. */
export const FIRST_LINK = 2;

/** The places in a summary of the waypoints that an agent has yet to pass. */
export const enum Summary {
  /** From the first to the last, along the axes, which can only be longer than the corridor. */
  Length,
  FirstX,
  FirstY,
  LastX,
  LastY,
  Size,
}

export function createCorridorPool(size: number): CorridorPool {
  const [x, y] = [new Float64Array(size), new Float64Array(size)];
  return { used: 0, x, y, z: new Float32Array(size), kind: new Int32Array(size) };
}

export function sideAt({ kind }: CorridorPool, waypoint: number): number {
  return kind[waypoint] < FIRST_LINK ? kind[waypoint] : 0;
}

/** The link that leads on from a waypoint, or a negative number. */
export function linkAt({ kind }: CorridorPool, waypoint: number): number {
  return kind[waypoint] - FIRST_LINK;
}

export function hasCorridor({ first, end }: AgentTable, id: number): boolean {
  return end[id] > first[id];
}

/** Replaces the agent's corridor. The route's start is left out, unless it is all there is or a link leaves it. */
export function storeCorridor(pool: CorridorPool, agents: AgentTable, id: number, route: Route): void {
  agents.first[id] = agents.next[id] = agents.end[id] = 0;
  if (pool.used + route.count > pool.x.length) repack(pool, agents, route.count);
  agents.first[id] = agents.next[id] = pool.used;
  for (let from = route.count > 1 && route.link[0] < 0 ? 1 : 0; from < route.count; from++) {
    const to = pool.used++;
    pool.x[to] = route.x[from];
    pool.y[to] = route.y[from];
    pool.z[to] = route.z[from];
    pool.kind[to] = route.link[from] < 0 ? route.side[from] : FIRST_LINK + route.link[from];
  }
  agents.end[id] = pool.used;
}

/** Moves the live corridors into a new pool, with room for `extra` waypoints and a quarter more. */
function repack(pool: CorridorPool, { first, next, end }: AgentTable, extra: number): void {
  let needed = extra;
  for (let id = 0; id < first.length; id++) needed += end[id] - first[id];
  const packed = createCorridorPool(Math.max(pool.x.length, Math.ceil(1.25 * needed)));
  for (let id = 0; id < first.length; id++) {
    if (end[id] === first[id]) continue;
    const shift = packed.used - first[id];
    for (let from = first[id]; from < end[id]; from++) {
      packed.x[from + shift] = pool.x[from];
      packed.y[from + shift] = pool.y[from];
      packed.z[from + shift] = pool.z[from];
      packed.kind[from + shift] = pool.kind[from];
    }
    first[id] += shift;
    next[id] += shift;
    packed.used = end[id] += shift;
  }
  Object.assign(pool, packed);
}
