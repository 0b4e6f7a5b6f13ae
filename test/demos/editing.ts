// What a visitor does to the editor, without a browser.
import { findPath } from 'bitnav';
import { createEditor, edit, openFile } from '../../src/demos/editor/editor.js';
import { libraryOf, loadSource, mainMapIn, readDrawing } from '../../src/demos/editor/library.js';
import { sampleMap } from '../../src/demos/editor/sample.js';
import { boxOf, boxRing } from '../../src/demos/shared/points.js';

export const sampleEditor = () => createEditor(sampleMap());

export function drawBox(editor, kind, ...box) {
  edit(editor, { shapes: [...editor.map.drawing.shapes, { kind, type: 0, points: boxRing(boxOf(...box)) }] });
}

/** `files` is name -> content, in the order in which they arrive. */
export async function sourceOf(files) {
  const library = libraryOf(Object.entries(files).map(([name, content]) => new File([content], name)));
  return loadSource(library, await mainMapIn(library));
}

export async function dropFiles(editor, files, options = {}) {
  const source = await sourceOf(files);
  openFile(editor, source.path, readDrawing(source, options));
}

export function pathOf({ map: { mesh, route } }) {
  const { source, goal, ...options } = route;
  return findPath(mesh, source, goal, options);
}
