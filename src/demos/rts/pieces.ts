// Units are agents and buildings are obstacles. Removing the entity is all that either needs.
import { addEntity, removeEntity } from 'bitecs';
import { addAgent, addObstacle, agentsNear, obstacleSystem, type Point } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { boxHolds, distance, nearestInBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import { footprintOf, KINDS, type Kind, type Piece, type RtsWorld } from './state.js';

/** More than buildings can fill the map with, and units besides. */
export const CAPACITY = 2000;
/** For each side. */
export const MAX_UNITS = 400;

export function addPiece(world: RtsWorld, kind: Kind, at: Point): Piece {
  const { side, health, radius, gait } = KINDS[kind];
  const piece: Piece = {
    eid: addEntity(world),
    kind,
    health,
    duty: gait ? 'guard' : 'hold',
    foe: null,
    tree: -1,
    readyAt: 0,
  };
  world.pieces.set(piece.eid, piece);
  if (gait) addAgent(world, piece.eid, { ...at, ...gait, radius, layers: side });
  else {
    addObstacle(world, piece.eid, { shape: 'box', ...at, width: 2 * radius, height: 2 * radius });
    // The next `wouldBlock` must count it, and one drag can place several in a frame.
    obstacleSystem(world);
  }
  return piece;
}

export function destroyPiece(world: RtsWorld, piece: Piece): void {
  addEffect(world, {
    kind: 'burst',
    at: positionOf(world, piece.eid),
    color: COLORS.amber,
    radius: KINDS[piece.kind].radius,
  });
  piece.health = 0;
  world.pieces.delete(piece.eid);
  world.selected.delete(piece);
  removeEntity(world, piece.eid);
}

export function unitsOf({ pieces }: RtsWorld, side: number): Piece[] {
  return [...pieces.values()].filter(({ kind }) => KINDS[kind].gait && KINDS[kind].side === side);
}

export function buildingsOf({ pieces }: RtsWorld): Piece[] {
  return [...pieces.values()].filter(({ kind }) => !KINDS[kind].gait);
}

export function buildingAt(world: RtsWorld, point: Point): Piece | undefined {
  return buildingsOf(world).find((piece) => boxHolds(footprintOf(world, piece), point));
}

export function unitNear(world: RtsWorld, point: Point, reach: number, side: number): Piece | undefined {
  return world.pieces.get(agentsNear(world, point, reach, { touching: true, mask: side, limit: 1 })[0]);
}

/** From one's rim to the other's outline, as `approach` measures it. */
export function gapBetween(world: RtsWorld, piece: Piece, other: Piece): number {
  const from = positionOf(world, piece.eid);
  const { gait, radius } = KINDS[other.kind];
  const gap = gait
    ? distance(from, positionOf(world, other.eid)) - radius
    : distance(from, nearestInBox(footprintOf(world, other), from));
  return gap - KINDS[piece.kind].radius;
}
