// Who fights whom. Getting in range, spreading round a foe and keeping a bow's distance are all `approach`.
import { agentState, approach, clearGoal } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { nearestInBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import { buildingsOf, destroyPiece, gapBetween, unitNear } from './pieces.js';
import { footprintOf, KINDS, type Piece, type RtsWorld, Side } from './state.js';

const SIGHT = 8;
/** A piece looks round once in this many ticks. */
const GLANCE_TICKS = 15;
/** A foe that steps back this far is still struck. */
const LUNGE = 0.15;

export function combatSystem(world: RtsWorld): RtsWorld {
  const tick = Math.round(world.time / world.crowd.dt);
  for (const piece of world.pieces.values()) {
    if (!KINDS[piece.kind].weapon) continue;
    if (piece.foe && piece.foe.health <= 0) piece.foe = null;
    const isDone = piece.duty === 'march' ? /arrived|blocked/.test(agentState(world, piece.eid)) : !piece.foe;
    if (isDone && piece.duty !== 'hold') piece.duty = 'guard';
    if ((tick + piece.eid) % GLANCE_TICKS === 0) lookRound(world, piece);
    if (piece.foe && world.time >= piece.readyAt) strike(world, piece, piece.foe);
  }
  return world;
}

export function engage(world: RtsWorld, piece: Piece, foe: Piece): void {
  const { range = 0, minRange = 0 } = KINDS[piece.kind].weapon ?? {};
  piece.foe = foe;
  approach(world, piece.eid, foe.eid, { range, minRange });
}

function lookRound(world: RtsWorld, piece: Piece): void {
  if (piece.duty === 'attack' || piece.duty === 'march') return;
  const foe = chooseFoe(world, piece);
  if (foe === piece.foe) return;
  if (piece.duty === 'guard' && foe) engage(world, piece, foe);
  else if (piece.duty === 'guard') clearGoal(world, piece.eid);
  piece.foe = foe;
}

/** The nearest unit in sight, or else building. A raider sees the hall from anywhere, and passes walls by. */
function chooseFoe(world: RtsWorld, piece: Piece): Piece | null {
  const { side, radius } = KINDS[piece.kind];
  if (piece.foe && KINDS[piece.foe.kind].gait && isInRange(world, piece, piece.foe)) return piece.foe;
  const otherSide = side === Side.player ? Side.raiders : Side.player;
  const unit = unitNear(world, positionOf(world, piece.eid), SIGHT + radius, otherSide);
  if (unit) return unit;
  const buildings = buildingsOf(world).filter(({ kind }) => KINDS[kind].side === otherSide && kind !== 'wall');
  const near = buildings.find((building) => gapBetween(world, piece, building) < SIGHT);
  return near ?? buildings.find(({ kind }) => kind === 'hall') ?? null;
}

function isInRange(world: RtsWorld, piece: Piece, foe: Piece): boolean {
  return gapBetween(world, piece, foe) <= (KINDS[piece.kind].weapon?.range ?? 0) + LUNGE;
}

function strike(world: RtsWorld, piece: Piece, foe: Piece): void {
  const { weapon, side } = KINDS[piece.kind];
  if (!weapon || !isInRange(world, piece, foe)) return;
  const from = positionOf(world, piece.eid);
  const at = nearestInBox(footprintOf(world, foe), from);
  const color = side === Side.player ? COLORS.white : COLORS.amber;
  addEffect(world, { kind: weapon.shot, from, at, color });
  if (weapon.shot === 'bolt') addEffect(world, { kind: 'spark', at, color: COLORS.amber, radius: 1 });
  piece.readyAt = world.time + weapon.reload;
  foe.health -= weapon.damage;
  if (foe.health <= 0) destroyPiece(world, foe);
}
