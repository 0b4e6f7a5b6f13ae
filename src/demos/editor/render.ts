// What the editor draws over the debug view.
import { pipe } from 'bitecs';
import { convexCells, type Point, visibilityPolygon } from 'bitnav';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { type Pen, sketchSystem } from '../shell/sketch.js';
import type { Shape } from './drawing.js';
import type { Toolbox } from './tools.js';
import type { EditorWorld } from './world.js';

/** In the order of the debug view's palette, which fills the areas. */
const AREA_COLORS = [COLORS.amber, COLORS.blue, COLORS.rose, COLORS.green, COLORS.violet, COLORS.teal];
const ROUND = { join: 'round', cap: 'round' } as const;
/** A drawing with more points than this would make zooming slow, so only its mesh is shown. */
const MAX_POINTS = 5000;

export function editorRenderSystem(shell: Shell, toolbox: Toolbox): (world: EditorWorld) => EditorWorld {
  const { scenery, overlay, pixels } = shell;
  const sketch = sketchSystem<EditorWorld>;

  function drawShapes(pen: Pen, { editor }: EditorWorld): void {
    const { shapes } = editor.map.drawing;
    const points = shapes.flatMap((shape) => shape.points);
    if (points.length > MAX_POINTS) return;
    for (const shape of shapes) outline(pen, shape);
    if (toolbox.tool !== 'path') drawHandles(pen, points);
  }

  function drawHandles(pen: Pen, points: readonly Point[]): void {
    for (const point of points) pen.circle(point, pixels(3.5)).fill(COLORS.white);
  }

  function drawDraft(pen: Pen, { editor, pointer }: EditorWorld): void {
    const { draft } = editor.map;
    if (!draft) return;
    pen.line(pointer ? [...draft.points, pointer] : draft.points).stroke({ color: COLORS.teal, width: 2, ...ROUND });
    pen.circle(draft.points[0], pixels(8)).stroke({ color: COLORS.teal, width: 2 });
    drawHandles(pen, draft.points);
  }

  function drawPath(pen: Pen, { editor, path }: EditorWorld): void {
    const { mesh, route } = editor.map;
    if (mesh.triangleCount === 0) return;
    const color = path?.status === 'found' ? COLORS.teal : COLORS.rose;
    if (path && path.points.length > 1) {
      const width = (2 * route.radius) / pixels(1);
      if (width > 0) pen.line(path.points).stroke({ color, width, alpha: 0.16, ...ROUND });
      pen.line(path.points).stroke({ color, width: 2.5, ...ROUND });
    }
    pen.circle(route.source, pixels(7)).fill(COLORS.white).stroke({ color: COLORS.ink, width: 2 });
    pen.circle(route.goal, pixels(9)).fill(COLORS.ink).stroke({ color, width: 2.5 });
    pen.circle(route.goal, pixels(3.5)).fill(color);
  }

  function drawCells(pen: Pen, { editor, switches }: EditorWorld): void {
    if (!switches.cells) return;
    const { cells, crossings } = convexCells(editor.map.mesh);
    for (const { ring } of cells) pen.ring(ring).stroke({ color: COLORS.violet, alpha: 0.35, join: 'bevel' });
    for (const { cells: sides, midpoint } of crossings) {
      const [from, to] = sides.map((cell) => cells[cell].centroid);
      pen.line([from, midpoint, to]).stroke({ color: COLORS.violet, width: 1.5, join: 'bevel' });
    }
    for (const { centroid } of cells) pen.circle(centroid, pixels(3.5)).fill(COLORS.violet);
  }

  return pipe(
    sketch(shell, scenery, drawView, ({ editor, switches }) => [
      editor.map.mesh,
      editor.map.route.source,
      switches.visibility,
    ]),
    sketch(shell, scenery, drawCells, ({ editor, switches }) => [editor.map.mesh, switches.cells]),
    sketch(shell, scenery, drawShapes, ({ editor }) => [editor.map.drawing, toolbox.tool]),
    sketch(shell, scenery, drawPath, ({ path }) => [path]),
    sketch(shell, overlay, drawDraft),
  );
}

function drawView(pen: Pen, { editor, switches }: EditorWorld): void {
  const ring = switches.visibility ? visibilityPolygon(editor.map.mesh, editor.map.route.source) : [];
  if (ring.length > 0) pen.ring(ring).fill({ color: COLORS.white, alpha: 0.1 });
}

function outline(pen: Pen, { kind, points, type }: Shape): void {
  if (points.length < 2) return;
  if (kind === 'wall') pen.line(points).stroke({ color: COLORS.white, width: 3, ...ROUND });
  else if (kind !== 'area') pen.ring(points).stroke({ color: COLORS.outline, width: 2, join: 'bevel' });
  else pen.ring(points).stroke({ color: AREA_COLORS[(type - 1) % AREA_COLORS.length] ?? COLORS.outline, alpha: 0.7 });
}
