// What the next click would do: the selection box, the places of a formation, or the site of a building.
import type { Point } from 'bitnav';
import { createSprites, type Sprites } from '../shared/sprites.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { type Pen, sketchSystem } from '../shell/sketch.js';
import { CLEAR_RADIUS, judgeSite, siteNear, type Verdict } from './build.js';
import { planFormation } from './orders.js';
import { footprintAt, KINDS, type Kind, type RtsWorld } from './state.js';
import type { Seat } from './tools.js';

const VERDICT_COLORS: Record<Verdict, number> = {
  free: COLORS.green,
  seals: COLORS.red,
  taken: COLORS.outline,
  dear: COLORS.amber,
};

export function cursorSystem(shell: Shell, seat: Seat): (world: RtsWorld) => RtsWorld {
  const ghosts = createSprites(shell.overlay);
  return sketchSystem<RtsWorld>(shell, shell.overlay, (pen, world) => {
    const { tool, at, box, front } = seat;
    if (box) pen.box(box).fill({ color: COLORS.teal, alpha: 0.08 }).stroke(COLORS.teal);
    else if (front) drawFormation(pen, ghosts, world, front);
    else if (at && (tool === 'wall' || tool === 'tower')) drawSite(pen, ghosts, world, tool, siteNear(at));
    else if (at) pen.circle(at, tool === 'clear' ? CLEAR_RADIUS : shell.pixels(3)).stroke(COLORS.white);
    ghosts.show();
  });
}

function drawFormation(pen: Pen, ghosts: Sprites, world: RtsWorld, front: [Point, Point]): void {
  pen.line(front).stroke({ color: COLORS.teal, width: 2 });
  for (const { members, places, facing } of planFormation(world, ...front)) {
    const [{ kind }] = members;
    for (const place of places)
      ghosts.add(kind, place, KINDS[kind].radius, Math.atan2(facing.y, facing.x), COLORS.white, 0.5);
  }
}

function drawSite(pen: Pen, ghosts: Sprites, world: RtsWorld, kind: Kind, site: Point): void {
  const color = VERDICT_COLORS[judgeSite(world, kind, site)];
  const { radius, weapon } = KINDS[kind];
  ghosts.add(kind, site, radius, 0, color, 0.8);
  pen.box(footprintAt(kind, site)).fill({ color, alpha: 0.4 }).stroke({ color, width: 3 });
  if (weapon) pen.circle(site, radius + weapon.range).stroke({ color, alpha: 0.4 });
}
