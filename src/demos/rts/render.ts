import { pipe } from 'bitecs';
import { createChangeCheck } from '../shared/changes.js';
import { effectSystem } from '../shared/effects-view.js';
import { addGround, showProps } from '../shared/land.js';
import { angleBetween } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { addGauge, createSprites, type Sprites } from '../shared/sprites.js';
import { centreOfCell } from '../shared/terrain.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { cursorSystem } from './cursor.js';
import { MAP } from './map.js';
import { KINDS, type Piece, type RtsWorld, Side } from './state.js';
import type { Seat } from './tools.js';

type System = (world: RtsWorld) => RtsWorld;

/** How long a blow shows, in seconds, and how far it turns the body, in radians. */
const SWING = { seconds: 0.25, angle: 0.9 };

export function rtsRenderSystem(shell: Shell, seat: Seat): System {
  return pipe(landSystem(shell), pieceSystem(shell), effectSystem(shell), cursorSystem(shell, seat));
}

function landSystem(shell: Shell): System {
  addGround(shell.ground, MAP);
  const props = createSprites(shell.scenery, { moves: false });
  const hasChanged = createChangeCheck();
  return (world) => {
    const { grid, trees, revision } = world.terrain;
    if (hasChanged(grid, revision))
      showProps(props, MAP, (cell) => (trees.has(cell) ? 'tree' : grid.cells[cell] ? null : 'rock'));
    return world;
  };
}

function pieceSystem(shell: Shell): System {
  const [bodies, gauges] = [createSprites(shell.scenery), createSprites(shell.scenery)];
  return (world) => {
    for (const piece of world.pieces.values()) {
      const { gait, radius, health, side } = KINDS[piece.kind];
      const at = gait ? shell.placeOf(piece.eid) : positionOf(world, piece.eid);
      if (gait && piece.duty === 'hold') bodies.add('bar', at, 1.25 * radius, 0, COLORS.amber, 0.4);
      if (world.selected.has(piece)) bodies.add('ring', at, 1.3 * radius, 0, COLORS.teal, 0.8);
      drawPiece(shell, bodies, world, piece);
      if (piece.health === health) continue;
      const color = side === Side.player ? COLORS.green : COLORS.rose;
      addGauge(gauges, { x: at.x, y: at.y - radius - 0.35 }, 2 * radius, piece.health / health, color);
    }
    bodies.show();
    gauges.show();
    return world;
  };
}

/** A vehicle's hull keeps the crowd's heading, and only its turret looks at the foe. */
function drawPiece(shell: Shell, sprites: Sprites, world: RtsWorld, piece: Piece): void {
  const { eid, kind, duty, foe, tree, readyAt } = piece;
  const { gait, radius, weapon } = KINDS[kind];
  const at = gait ? shell.placeOf(eid) : positionOf(world, eid);
  const heading = gait ? shell.angleOf(eid) : 0;
  const aim = foe ? angleBetween(at, positionOf(world, foe.eid)) : heading;
  if (!gait || gait.turnRate) {
    sprites.add(kind, at, radius, heading);
    if (weapon) sprites.add('turret', at, radius, aim);
    return;
  }
  const { Velocity } = world.crowd.components;
  const isStill = Math.hypot(Velocity.x[eid], Velocity.y[eid]) < gait.maxSpeed / 3;
  let angle = isStill ? aim : heading + 0.12 * Math.sin(12 * world.time + eid);
  if (isStill && duty === 'chop') {
    angle = angleBetween(at, centreOfCell(world.terrain.grid, tree)) + 0.5 * Math.sin(14 * world.time + eid);
  } else if (weapon?.shot === 'spark' && foe) {
    angle -= SWING.angle * Math.max(0, 1 - (world.time - readyAt + weapon.reload) / SWING.seconds);
  }
  sprites.add(kind, at, radius, angle);
  if (duty === 'carry') sprites.add('logs', at, radius, angle);
}
