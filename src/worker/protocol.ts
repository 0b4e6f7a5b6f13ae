// What the two threads say to each other.
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { type PreparedCosts, prepareCosts } from '../geometry/paths/prepared.js';
import { NavError, type NavErrorCode } from '../geometry/primitives/errors.js';
import { buildPlan, type Plan } from './plan.js';

/** Every message holds its generation under the key `bitnav`, so a game's own messages can share the worker. */
export interface Request {
  bitnav: number;
  plan: Plan;
}

/** An error travels in parts, since cloning one drops its class and its code. */
export type Outcome =
  { mesh: NavMesh; prepared: PreparedCosts; buildMs: number } | { message: string; code?: NavErrorCode };

/** Sent twice for each request: with no outcome as the build starts, and with one as it ends. */
export interface Reply {
  bitnav: number;
  outcome?: Outcome;
}

/** The same on either thread, so both give the same mesh. */
export function runPlan(plan: Plan): Outcome {
  const start = performance.now();
  try {
    const mesh = buildPlan(plan);
    return { mesh, prepared: prepareCosts(mesh, plan.costProfiles), buildMs: performance.now() - start };
  } catch (error) {
    return failureOf(error);
  }
}

export function failureOf(error: unknown): Outcome {
  return error instanceof NavError ? { message: error.message, code: error.code } : { message: String(error) };
}
