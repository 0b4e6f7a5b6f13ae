import { agentsNear, type CrowdWorld, type Point } from 'bitnav';
import type { Shell } from '../shell/demo.js';

const REACH_PIXELS = 16;

/** The agent under the pointer, if any. */
export function pickAgent(shell: Shell, world: CrowdWorld, point: Point): number | null {
  return agentsNear(world, point, Math.max(1, shell.pixels(REACH_PIXELS))).at(0) ?? null;
}
