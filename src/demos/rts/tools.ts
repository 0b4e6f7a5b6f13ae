// What the pointer does in the RTS demo.
import type { Box, Point } from 'bitnav';
import { pickAgent } from '../shared/picking.js';
import { boxAround } from '../shared/points.js';
import type { Shell } from '../shell/demo.js';
import type { Drag, PointerTool } from '../shell/pointer.js';
import { type Brush, brushStroke, type RtsWorld, selectInBox, selectUnits, sendSelected } from './world.js';

export interface Cursor {
  tool: Brush | 'select';
  at: Point | null;
  /** The selection box, while it is being dragged. */
  box: Box | null;
}

export function rtsPointer(shell: Shell, world: RtsWorld, cursor: Cursor): PointerTool {
  return {
    tap(point) {
      if (cursor.tool !== 'select') return brushStroke(world, cursor.tool, point, point);
      const picked = pickAgent(shell, world, point);
      selectUnits(world, (eid) => eid === picked);
    },
    secondaryTap: (point) => sendSelected(world, point),
    drag: (start) => (cursor.tool === 'select' ? dragBox(world, cursor, start) : dragBrush(world, cursor.tool, start)),
    hover(point) {
      cursor.at = point;
    },
  };
}

function dragBox(world: RtsWorld, cursor: Cursor, start: Point): Drag {
  return {
    move(point) {
      cursor.box = boxAround([start, point]);
    },
    end() {
      if (cursor.box) selectInBox(world, cursor.box);
      cursor.box = null;
    },
  };
}

function dragBrush(world: RtsWorld, brush: Brush, start: Point): Drag {
  let last = start;
  return {
    move(point) {
      brushStroke(world, brush, last, point);
      last = point;
    },
  };
}
