// The editor's state, and the commands that change it.
import { type Box, describeRegions, isReachable, type NavMesh, navMeshFromPolygons, type Point } from 'bitnav';
import { boxAround, boxOf, boxRing } from '../shared/points.js';
import { type Drawing, isComplete, type Shape, toPolygons } from './drawing.js';

/** The area types that have a name. */
export const TERRAIN = { Road: 1, Water: 2, Lava: 3 };

export interface Editor {
  drawing: Drawing;
  /** What the camera fits: the extent of the drawing when it was opened. */
  extent: Box;
  readonly undone: Change[];
  readonly history: Change[];
  /** The shape being drawn. */
  draft: Shape | null;
  mesh: NavMesh;
  /** The drawing that the mesh was made from. */
  built: Drawing;
  source: Point;
  goal: Point;
  /** In steps of `lengthStep`, so that one slider suits maps in metres and in pixels. */
  radiusSteps: number;
  optimal: boolean;
  /** By area type. */
  costs: readonly number[];
}

/** One step of undo or redo: the fields that it sets. */
type Change = Partial<Pick<Editor, 'drawing' | 'extent' | 'mesh' | 'built' | 'source' | 'goal' | 'radiusSteps'>>;

export function createEditor(drawing: Drawing, source: Point, goal: Point): Editor {
  const settings = { radiusSteps: 12, optimal: false, costs: [1, 0.5, 5, Infinity] };
  const map = { drawing, extent: extentOf(drawing), ...build(drawing), source, goal };
  return { ...map, history: [], undone: [], draft: null, ...settings };
}

function build(drawing: Drawing): Pick<Editor, 'mesh' | 'built'> {
  const mesh = drawing.imported ?? navMeshFromPolygons(toPolygons(drawing));
  return { mesh, built: drawing };
}

export function createNavMesh(editor: Editor): void {
  finishDraft(editor);
  rebuild(editor);
}

export function rebuild(editor: Editor): void {
  Object.assign(editor, build(editor.drawing));
}

/** Replaces the drawing, as one step of undo. */
export function edit(editor: Editor, drawing: Drawing): void {
  record(editor, { drawing });
}

function record(editor: Editor, change: Change): void {
  editor.history.push(apply(editor, change));
  editor.undone.length = 0;
}

/** Gives the change that takes this one back. */
function apply(editor: Editor, change: Change): Change {
  const inverse = Object.fromEntries(Object.entries(editor).filter(([field]) => field in change));
  Object.assign(editor, change);
  return inverse;
}

/**
 * Replaces the drawing and its mesh, and picks ends and a radius that give a path, all as one step of undo. If the
 * drawing cannot be built, this throws and changes nothing.
 */
export function openDrawing(editor: Editor, drawing: Drawing): void {
  const { source, goal, radiusSteps } = editor;
  record(editor, { drawing, extent: extentOf(drawing), ...build(drawing), source, goal, radiusSteps });
  editor.draft = null;
  if (editor.mesh.triangleCount === 0) return;
  Object.assign(editor, farEnds(editor.mesh));
  const fits = () => isReachable(editor.mesh, editor.source, editor.goal, { radius: radiusOf(editor) });
  while (editor.radiusSteps > 0 && !fits()) editor.radiusSteps >>= 1;
}

/** Two roomy points at opposite ends of the largest region. */
function farEnds(mesh: NavMesh): Pick<Editor, 'source' | 'goal'> {
  const { triangles } = describeRegions(mesh).reduce((a, b) => (b.area > a.area ? b : a));
  const roomy = triangles.sort((a, b) => mesh.areas[b] - mesh.areas[a]).slice(0, 2 + triangles.length / 4);
  const centres = roomy.map((tri) => ({ x: mesh.centroids[2 * tri], y: mesh.centroids[2 * tri + 1] }));
  centres.sort((a, b) => a.x + a.y - (b.x + b.y));
  return { source: centres[0], goal: centres[centres.length - 1] };
}

export function finishDraft(editor: Editor): void {
  const { draft, drawing } = editor;
  if (draft && isComplete(draft)) edit(editor, { shapes: [...drawing.shapes, draft] });
  editor.draft = null;
}

/** Takes back the last point of the shape being drawn, or else the last edit. */
export function undo(editor: Editor): void {
  const { draft } = editor;
  if (draft) editor.draft = draft.points.length > 1 ? { ...draft, points: draft.points.slice(0, -1) } : null;
  else travel(editor, editor.history, editor.undone);
}

export function redo(editor: Editor): void {
  travel(editor, editor.undone, editor.history);
}

function travel(editor: Editor, from: Change[], to: Change[]): void {
  const change = from.pop();
  if (change) to.push(apply(editor, change));
}

function extentOf({ shapes, imported }: Drawing): Box {
  const points = imported ? boxRing(imported.bounds) : shapes.flatMap((shape) => shape.points);
  return points.length > 0 ? boxAround(points) : boxOf(0, 0, 100, 70);
}

/** About a thousandth of the map, as 1, 2 or 5 times a power of ten. */
export function lengthStep({ mesh: { bounds } }: Editor): number {
  const rough = (Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) || 100) / 1000;
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * ([5, 2].find((factor) => factor * decade <= rough) ?? 1);
}

export function radiusOf(editor: Editor): number {
  return editor.radiusSteps * lengthStep(editor);
}
