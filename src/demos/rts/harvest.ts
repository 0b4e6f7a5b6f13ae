// Workers `approach` a tree, fell it, and `approach` the hall with its logs. The wood's edge moves back as they go.
import { agentState, approach, clearGoal, isReachable, type Point } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { boxOf, boxRing, distance, growBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { cellAt, centreOfCell, fellTree } from '../shared/terrain.js';
import { COLORS } from '../shell/colors.js';
import { type Piece, piecesOf, type RtsWorld } from './state.js';

const REACH = { range: 0.3 };
const CHOP_SECONDS = 2;
const LOGS_IN_TREE = 5;

export function harvestSystem(world: RtsWorld): RtsWorld {
  const [hall] = piecesOf(world, 'hall');
  for (const worker of piecesOf(world, 'worker')) {
    const { eid, duty, tree } = worker;
    if (duty !== 'chop' && duty !== 'carry') continue;
    const place = centreOfCell(world.terrain.grid, tree);
    if (duty === 'chop' && !world.terrain.trees.has(tree)) sendToChop(world, worker, place);
    else if (agentState(world, eid) !== 'arrived') worker.readyAt = world.time + CHOP_SECONDS;
    else if (duty === 'carry') {
      world.logs += LOGS_IN_TREE;
      addEffect(world, { kind: 'spark', at: positionOf(world, eid), color: COLORS.amber, radius: 0.8 });
      sendToChop(world, worker, place);
    } else if (hall && world.time >= worker.readyAt) {
      addEffect(world, { kind: 'burst', at: place, color: COLORS.green });
      fellTree(world, tree);
      worker.duty = 'carry';
      approach(world, eid, hall.eid, REACH);
    }
  }
  return world;
}

/** Sends a worker to the tree nearest a point that it can get to, and that no other worker has. */
export function sendToChop(world: RtsWorld, worker: Piece, near: Point): void {
  const { grid, trees } = world.terrain;
  const taken = new Set(
    piecesOf(world, 'worker').map((other) => (other !== worker && other.duty === 'chop' ? other.tree : -1)),
  );
  const from = positionOf(world, worker.eid);
  const canStandAt = (x: number, y: number) =>
    grid.cells[cellAt(grid, { x, y })] > 0 && isReachable(world.live, from, { x, y });
  const best = [...trees]
    .filter((tree) => !taken.has(tree))
    .map((tree) => ({ tree, ...centreOfCell(grid, tree) }))
    .sort((a, b) => distance(a, near) - distance(b, near))
    .find(({ x, y }) => [-1, 1].some((step) => canStandAt(x + step, y) || canStandAt(x, y + step)));
  worker.duty = best ? 'chop' : 'guard';
  if (!best) {
    clearGoal(world, worker.eid);
    return;
  }
  worker.tree = best.tree;
  worker.readyAt = world.time + CHOP_SECONDS;
  approach(world, worker.eid, boxRing(growBox(boxOf(best.x, best.y, 0, 0), 0.5)), REACH);
}
