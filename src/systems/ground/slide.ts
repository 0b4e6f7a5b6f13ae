// The only way in which an agent moves over the floor. The centre walks the triangles, so it never crosses a wall,
// and a step whose disc cannot be cleared of the walls is not taken.
import { OFF_MESH } from '../../components/agent-table.js';
import { Body } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { senseWalls } from './sense.js';
import { standOn, walkTo } from './walk.js';
import { updateWalls } from './walls.js';

/** A step of half a radius cannot carry the centre past a wall that the disc was clear of. */
const STEP_RADII = 0.5;
const MAX_STEPS = 256;
const MAX_PUSHES = 6;
/** How deep a disc may rest in a wall, in radii: room for float32, and for a gap of exactly its width. */
const WALL_TOLERANCE = 5e-4;

export const enum Step {
  Free,
  Deflected,
  Refused,
}

/** Moves the agent toward `scratch.toX, toY`, sliding along walls. Returns whether a wall was in the way. */
export function slide(crowd: CrowdState, id: number): boolean {
  const { agents, scratch } = crowd;
  const dx = scratch.toX - agents.x[id];
  const dy = scratch.toY - agents.y[id];
  const stride = STEP_RADII * agents.radius[id];
  if (dx * dx + dy * dy <= stride * stride) return step(crowd, id) !== Step.Free;

  const steps = Math.min(MAX_STEPS, Math.ceil(Math.sqrt(dx * dx + dy * dy) / stride));
  let deflected = false;
  for (let i = 0; i < steps; i++) {
    scratch.toX = agents.x[id] + dx / steps;
    scratch.toY = agents.y[id] + dy / steps;
    const outcome = step(crowd, id);
    if (outcome === Step.Refused) return true;
    deflected ||= outcome === Step.Deflected;
  }
  return deflected;
}

/** After a step, notes how far the agent can go with no wall to touch and none missing from its cache. */
export function measureLeeway({ agents, mesh, scratch }: CrowdState, id: number): void {
  if (mesh.heights !== null) return;
  const dx = agents.x[id] - agents.anchorX[id];
  const dy = agents.y[id] - agents.anchorY[id];
  // It should sense a wall before touching it.
  const toWalls = Math.max(scratch.wallGap - 0.5 * agents.radius[id], Math.min(scratch.wallGap, agents.radius[id]));
  agents.leeway[id] = Math.min(toWalls, agents.wallSlack[id] - Math.sqrt(dx * dx + dy * dy));
}

/** One short move to `scratch.toX, toY`, pushed clear of the walls. */
export function step(crowd: CrowdState, id: number): Step {
  const { agents, scratch } = crowd;
  const { floats } = crowd.bodies;
  const nearest = id * Body.Words + Body.Walls;
  const tolerance = WALL_TOLERANCE * agents.radius[id];
  agents.leeway[id] = 0;
  updateWalls(crowd, id);
  senseWalls(crowd, id);

  let pushes = 0;
  for (; scratch.wallGap < -tolerance && pushes < MAX_PUSHES; pushes++) {
    scratch.toX += floats[nearest] * scratch.wallGap;
    scratch.toY += floats[nearest + 1] * scratch.wallGap;
    senseWalls(crowd, id);
  }
  const tri = scratch.wallGap < -tolerance ? OFF_MESH : walkTo(crowd, id);
  if (tri < 0) {
    scratch.toX = agents.x[id];
    scratch.toY = agents.y[id];
    senseWalls(crowd, id);
    return Step.Refused;
  }
  agents.x[id] = scratch.toX;
  agents.y[id] = scratch.toY;
  standOn(agents, id, tri);
  return pushes > 0 ? Step.Deflected : Step.Free;
}
