// The editor's work as text, so that it survives a reload.
import { decodeNavMesh, encodeNavMesh, formatFixture, parseFixture } from 'bitnav';
import { fromPolygons, toPolygons } from './drawing.js';
import { createEditor, type Editor } from './editor.js';

export function saveWork({ drawing, source, goal }: Editor): string {
  const mesh = drawing.imported && toBase64(encodeNavMesh(drawing.imported));
  return JSON.stringify({ fixture: formatFixture(toPolygons(drawing)), mesh, source, goal });
}

/** Throws if the text is not what `saveWork` wrote. */
export function restoreWork(text: string): Editor {
  const { fixture, mesh, source, goal } = JSON.parse(text);
  if (![source.x, source.y, goal.x, goal.y].every(Number.isFinite)) throw new Error('The path has lost its ends.');
  const imported = mesh && decodeNavMesh(Uint8Array.from(atob(mesh), (letter) => letter.charCodeAt(0)));
  return createEditor({ ...fromPolygons(parseFixture(fixture)), imported }, source, goal);
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
