// What the pointer and the keys do in the RTS demo.
import type { Box, Point } from 'bitnav';
import { boxAround, boxHolds, distance, pointAlong } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import type { Shell } from '../shell/demo.js';
import type { Drag, PointerTool } from '../shell/pointer.js';
import { build, clearGround, siteNear, type Verdict } from './build.js';
import { formUp, holdSelected, orderAt, planFormation, selectUnits } from './orders.js';
import { unitNear } from './pieces.js';
import { type RtsWorld, Side } from './state.js';

export type Tool = 'select' | 'wall' | 'tower' | 'clear';

/** The player's side of the page. A new game replaces `world`. */
export interface Seat {
  world: RtsWorld;
  tool: Tool;
  at: Point | null;
  /** The selection box and the front of a formation, while they are being dragged. */
  box: Box | null;
  front: [Point, Point] | null;
}

const PICK_PIXELS = 10;
const REFUSALS: Partial<Record<Verdict, string>> = {
  seals: 'That would seal the way between the raiders’ camp and your hall.',
  dear: 'You need more logs for that.',
};

export function selectArmy({ world }: Seat): void {
  selectUnits(world, ({ kind }) => kind !== 'worker');
}

export function selectWorkers({ world }: Seat): void {
  selectUnits(world, ({ kind }) => kind === 'worker');
}

export function rtsPointer(shell: Shell, seat: Seat): PointerTool {
  return {
    tap: (point) => useTool(shell, seat, point),
    secondaryTap: (point) => orderAt(seat.world, point),
    drag: (start) => (seat.tool === 'select' ? dragBox(seat, start) : dragBrush(shell, seat, start)),
    secondaryDrag: (start) => (seat.world.selected.size > 0 ? dragFront(seat, start) : undefined),
    hover(point) {
      seat.at = point;
    },
  };
}

/** The arrows pan the map, and so aim its middle, where Enter acts. */
export function rtsKeys(shell: Shell, seat: Seat): Record<string, () => void> {
  const take = (tool: Tool) => () => Object.assign(seat, { tool });
  const aim = () => Object.assign(seat, { at: shell.centre() });
  return {
    Digit1: take('select'),
    Digit2: take('wall'),
    Digit3: take('tower'),
    Digit4: take('clear'),
    KeyA: () => selectArmy(seat),
    KeyW: () => selectWorkers(seat),
    KeyH: () => holdSelected(seat.world),
    Escape: () => (seat.tool === 'select' ? seat.world.selected.clear() : take('select')()),
    Enter: () => (seat.tool === 'select' ? orderAt(seat.world, shell.centre()) : useTool(shell, seat, shell.centre())),
    ArrowUp: aim,
    ArrowDown: aim,
    ArrowLeft: aim,
    ArrowRight: aim,
  };
}

function useTool(shell: Shell, seat: Seat, point: Point): void {
  const { world, tool } = seat;
  seat.at = point;
  if (tool === 'clear') clearGround(world, point);
  else if (tool === 'select') {
    const picked = unitNear(world, point, shell.pixels(PICK_PIXELS), Side.player);
    selectUnits(world, (unit) => unit === picked);
  } else {
    const refusal = REFUSALS[build(world, tool, siteNear(point))];
    if (refusal) shell.warn(refusal);
  }
}

function dragBox(seat: Seat, start: Point): Drag {
  return {
    move(point) {
      seat.box = boxAround([start, point]);
    },
    end() {
      const { world, box } = seat;
      if (box) selectUnits(world, ({ eid }) => boxHolds(box, positionOf(world, eid)));
      seat.box = null;
    },
  };
}

function dragFront(seat: Seat, start: Point): Drag {
  return {
    move(point) {
      seat.front = [start, point];
    },
    end() {
      if (seat.front) formUp(seat.world, planFormation(seat.world, ...seat.front));
      seat.front = null;
    },
  };
}

/** Uses the tool all along the stroke, so that a quick drag leaves no gaps. */
function dragBrush(shell: Shell, seat: Seat, start: Point): Drag {
  let last = start;
  return {
    move(point) {
      const dabs = Math.ceil(distance(last, point)) + 1;
      for (let dab = 0; dab <= dabs; dab++) useTool(shell, seat, pointAlong(last, point, dab / dabs));
      last = point;
    },
  };
}
