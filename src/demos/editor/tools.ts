// What the pointer and the keyboard do in the editor.
import type { Point } from 'bitnav';
import { distance } from '../shared/points.js';
import type { Shell } from '../shell/demo.js';
import type { Drag, PointerTool } from '../shell/pointer.js';
import { nearestHandle, type ShapeKind, withoutPoint, withPointMoved } from './drawing.js';
import { type Editor, edit, finishDraft, redo, undo } from './editor.js';
import { changeRoute } from './map.js';
import type { EditorWorld } from './world.js';

export type Tool = ShapeKind | 'path' | 'move' | 'delete';

export interface Toolbox {
  tool: Tool;
  areaType: number;
}

const REACH_PIXELS = 12;

export function editorPointer(shell: Shell, world: EditorWorld, toolbox: Toolbox): PointerTool {
  const { editor } = world;
  const reach = () => shell.pixels(REACH_PIXELS);
  // A point keeps no more digits than a pixel is worth.
  const tidy = ({ x, y }: Point): Point => {
    const digits = Math.min(20, Math.max(0, Math.ceil(-Math.log10(shell.pixels(1)))));
    return { x: Number(x.toFixed(digits)), y: Number(y.toFixed(digits)) };
  };
  return {
    tap(point) {
      const { tool, areaType } = toolbox;
      if (tool === 'path') changeRoute(editor.map, { goal: point });
      else if (tool === 'delete') deletePoint(editor, point, reach());
      else if (tool !== 'move') addPoint(editor, tool, areaType, tidy(point), reach());
    },
    secondaryTap(point) {
      if (editor.map.draft) finishDraft(editor);
      else changeRoute(editor.map, { source: point });
    },
    drag(start) {
      if (toolbox.tool === 'path') return dragPathEnd(editor, start, 2 * reach());
      return toolbox.tool === 'move' ? dragPoint(editor, start, reach(), tidy) : undefined;
    },
    hover(point) {
      world.pointer = point;
    },
  };
}

/** A click on the first point or the last finishes the shape. */
function addPoint(editor: Editor, kind: ShapeKind, type: number, point: Point, reach: number): void {
  const points = editor.map.draft?.points ?? [];
  const isOn = (end: Point | undefined) => end !== undefined && distance(end, point) < reach;
  const isClosing = points.length > 2 && isOn(points.at(0));
  if (isClosing && kind === 'wall') editor.map.draft = { kind, type, points: [...points, points[0]] };
  if (isClosing || isOn(points.at(-1))) finishDraft(editor);
  else editor.map.draft = { kind, type, points: [...points, point] };
}

function deletePoint(editor: Editor, point: Point, reach: number): void {
  const handle = nearestHandle(editor.map.drawing, point, reach);
  if (handle) edit(editor, withoutPoint(editor.map.drawing, handle));
}

function dragPoint(editor: Editor, start: Point, reach: number, tidy: (point: Point) => Point): Drag | undefined {
  const before = editor.map.drawing;
  const handle = nearestHandle(before, start, reach);
  if (!handle) return undefined;
  return {
    move(point) {
      // The whole drag is one step of undo.
      if (editor.map.drawing === before) edit(editor, before);
      editor.map.drawing = withPointMoved(before, handle, tidy(point));
    },
  };
}

function dragPathEnd(editor: Editor, start: Point, reach: number): Drag | undefined {
  const end = (['goal', 'source'] as const).find((name) => distance(editor.map.route[name], start) < reach);
  if (!end) return undefined;
  return {
    move(point) {
      changeRoute(editor.map, { [end]: point });
    },
  };
}

export function onEditorKey(editor: Editor, event: KeyboardEvent): void {
  if (event.key === 'Escape') editor.map.draft = null;
  else if (event.key === 'Enter' && !(event.target instanceof HTMLButtonElement)) finishDraft(editor);
  else if (event.key.toLowerCase() === 'z' && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    (event.shiftKey ? redo : undo)(editor);
  }
}
