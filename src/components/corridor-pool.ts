import type { Route } from '../geometry/paths/route.js';
import type { CrowdComponents } from './components.js';

type Corridors = CrowdComponents['Corridor'];

/** Every agent's waypoints, in world coordinates. */
export interface CorridorPool {
  /** Waypoints handed out so far, those of dropped corridors included. */
  used: number;
  x: Float64Array;
  y: Float64Array;
  z: Float32Array;
  /** 1 or -1: a corner to keep on the left or right. 0: a point to walk through. */
  side: Int8Array;
  /** The link that leads from this waypoint to the next, or -1. */
  link: Int32Array;
}

export function createCorridorPool(size: number): CorridorPool {
  return {
    used: 0,
    x: new Float64Array(size),
    y: new Float64Array(size),
    z: new Float32Array(size),
    side: new Int8Array(size),
    link: new Int32Array(size),
  };
}

export function dropCorridor(corridors: Corridors, id: number): void {
  corridors.length[id] = corridors.cursor[id] = 0;
}

/** Replaces the agent's corridor. The route's start is left out, unless it is all there is or a link leaves it. */
export function storeCorridor(pool: CorridorPool, corridors: Corridors, id: number, route: Route): void {
  const first = route.count > 1 && route.link[0] < 0 ? 1 : 0;
  dropCorridor(corridors, id);
  if (pool.used + route.count > pool.x.length) {
    const packed = packCorridors(pool, corridors, route.count);
    Object.assign(pool, packed.pool);
    corridors.offset.set(packed.offsets);
  }
  corridors.offset[id] = pool.used;
  corridors.length[id] = route.count - first;
  append(pool, route, first, route.count - first);
}

function append(pool: CorridorPool, source: CorridorPool | Route, start: number, count: number): void {
  for (let from = start; from < start + count; from++) {
    const to = pool.used++;
    pool.x[to] = source.x[from];
    pool.y[to] = source.y[from];
    pool.z[to] = source.z[from];
    pool.side[to] = source.side[from];
    pool.link[to] = source.link[from];
  }
}

/** Copies the live corridors, in order of id, into a new pool with room for `extra` waypoints and a quarter more. */
export function packCorridors(old: CorridorPool, { offset, length }: Corridors, extra: number) {
  let needed = extra;
  for (let id = 0; id < length.length; id++) needed += length[id];
  const pool = createCorridorPool(Math.max(old.x.length, Math.ceil(1.25 * needed)));
  const offsets = new Int32Array(offset.length);
  for (let id = 0; id < length.length; id++) {
    offsets[id] = pool.used;
    append(pool, old, offset[id], length[id]);
  }
  return { pool, offsets };
}
