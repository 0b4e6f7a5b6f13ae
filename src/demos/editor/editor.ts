// The editor's state, and the commands that change it.
import type { NavMesh } from 'bitnav';
import { boxRing, distance } from '../shared/points.js';
import { type Drawing, isComplete } from './drawing.js';
import { createMap, type EditorMap, fingerprintOf, rebuild } from './map.js';
import { isWalkable, type Route, suggestRoute } from './route.js';

export interface Editor {
  /** The map on show. */
  map: EditorMap;
  /** Every map that has been on show, the latest last. Opening one never changes another. */
  readonly maps: Set<EditorMap>;
  readonly history: Step[];
  readonly undone: Step[];
}

/** Where undo or redo leads. */
interface Step {
  readonly map: EditorMap;
  readonly drawing: Drawing;
}

export function createEditor(map: EditorMap): Editor {
  return { map, maps: new Set([map]), history: [], undone: [] };
}

export function createNavMesh(editor: Editor): void {
  finishDraft(editor);
  rebuild(editor.map);
}

/** Replaces the drawing, as one step of undo. */
export function edit(editor: Editor, drawing: Drawing): void {
  beginStep(editor);
  editor.map.drawing = drawing;
}

export function finishDraft(editor: Editor): void {
  const { draft, drawing } = editor.map;
  if (draft && isComplete(draft)) edit(editor, { shapes: [...drawing.shapes, draft] });
  editor.map.draft = null;
}

/** Goes to another map, as one step of undo. */
export function openMap(editor: Editor, map: EditorMap): void {
  finishDraft(editor);
  beginStep(editor);
  showMap(editor, map);
}

export function showMap(editor: Editor, map: EditorMap): void {
  editor.map = map;
  editor.maps.delete(map);
  editor.maps.add(map);
}

export function openBlankMap(editor: Editor): void {
  openMap(
    editor,
    createMap('Drawing', { shapes: [] }, (mesh) => suggestRoute(mesh, editor.map.route)),
  );
}

/**
 * Opens what a file held. A floor that the editor has met before keeps its route; `savedRoute` knows those of earlier
 * visits. If the drawing has no floor or cannot be built, this throws and changes nothing.
 */
export function openFile(
  editor: Editor,
  name: string,
  drawing: Drawing,
  savedRoute?: (mesh: NavMesh) => Route | undefined,
): void {
  function routeOn(mesh: NavMesh): Route {
    if (mesh.triangleCount === 0) throw new Error(`${name} has no floor: nothing in it encloses ground to walk on.`);
    const fingerprint = fingerprintOf(mesh);
    const twin = [...editor.maps].findLast((map) => fingerprintOf(map.mesh) === fingerprint);
    return twin?.route ?? savedRoute?.(mesh) ?? carryRoute(editor.map, mesh);
  }
  openMap(editor, createMap(name, drawing, routeOn));
}

/** Another version of the same map keeps the route for as long as it can be walked. */
function carryRoute({ mesh: before, route }: EditorMap, mesh: NavMesh): Route {
  const corners = boxRing(before.bounds);
  const isSamePlace = boxRing(mesh.bounds).every((corner, i) => distance(corner, corners[i]) === 0);
  return isSamePlace && isWalkable(mesh, route) ? route : suggestRoute(mesh, route);
}

/** Takes back the last point of the shape being drawn, or else the last step. */
export function undo(editor: Editor): void {
  const { draft } = editor.map;
  if (draft) editor.map.draft = draft.points.length > 1 ? { ...draft, points: draft.points.slice(0, -1) } : null;
  else travel(editor, editor.history, editor.undone);
}

export function redo(editor: Editor): void {
  travel(editor, editor.undone, editor.history);
}

function presentStep({ map }: Editor): Step {
  return { map, drawing: map.drawing };
}

function beginStep(editor: Editor): void {
  editor.history.push(presentStep(editor));
  editor.undone.length = 0;
}

function travel(editor: Editor, from: Step[], to: Step[]): void {
  const step = from.pop();
  if (!step) return;
  to.push(presentStep(editor));
  const { map, drawing } = step;
  // A mesh that was up to date stays so, and an imported one is all that there is to see of its drawing.
  const needsMesh = map.built === map.drawing || drawing.imported !== undefined;
  map.drawing = drawing;
  if (needsMesh) rebuild(map);
  showMap(editor, map);
}
