// The panel's part for files: the fixtures browser, dropping, and export.
import { encodeNavMesh, formatFixture } from 'bitnav';
import { createChangeCheck } from '../shared/changes.js';
import { messageOf } from '../shared/errors.js';
import { button, type Control, group, row } from '../shell/controls.js';
import type { Shell } from '../shell/demo.js';
import { element } from '../shell/dom.js';
import { contentsOf } from './contents.js';
import { toPolygons } from './drawing.js';
import { createNavMesh, type Editor, openFile } from './editor.js';
import {
  bundledLibrary,
  type Library,
  libraryOf,
  loadSource,
  mainMapIn,
  mapsIn,
  nameOf,
  type ReadOptions,
  readDrawing,
  type Source,
} from './library.js';
import { readingControls } from './reading-panel.js';
import { type Store, savedRoute } from './store.js';

export function fileControls(shell: Shell, store: Store): Control[] {
  const { signal } = shell;
  const list = element('select', { ariaLabel: 'Fixture' });
  const reader = createReader(shell, store);
  const hasChanged = createChangeCheck();
  let requests = 0;

  async function open(library: Library, path?: string): Promise<void> {
    const request = ++requests;
    const isWanted = () => request === requests && !signal.aborted;
    try {
      const source = await loadSource(library, path ?? (await mainMapIn(library)));
      if (isWanted()) reader.open(source);
    } catch (error) {
      if (isWanted()) shell.warn(messageOf(error));
    }
  }

  function browse(library: Library): void {
    const maps = mapsIn(library);
    const prompt = new Option(maps.length > 0 ? `Choose one of ${maps.length}…` : 'No maps in that folder', '');
    list.replaceChildren(prompt, ...maps.map((path) => new Option(path, path)));
    list.onchange = () => list.value && open(library, list.value);
  }

  function openMainMap(library: Library): void {
    if (library.size === 0) return;
    list.value = '';
    open(library);
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    openMainMap(libraryOf(event.dataTransfer?.files ?? []));
  }

  // Otherwise the same fixture could not be chosen again after Undo or Clear.
  function resetStaleChoice(): void {
    const { map } = store.editor;
    if (hasChanged(map) && map.name !== nameOf(list.value)) list.value = '';
  }

  browse(bundledLibrary());
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener('drop', onDrop, { signal });
  return [
    { element: element('label', { className: 'field' }, 'Fixture', list), refresh: resetStaleChoice },
    row(
      filePicker('Open files', { multiple: true }, openMainMap),
      filePicker('Open a folder', { webkitdirectory: true }, browse),
    ),
    reader,
    exportButtons(store.editor),
  ];
}

/** Opens files, and shows the last one's options until the editor goes to some other map. */
function createReader(shell: Shell, store: Store): Control & { open(source: Source): void } {
  const { editor } = store;
  const box = element('fieldset', { hidden: true });
  let controls: Control[] = [];
  let mapAfterReading = editor.map;

  function read(source: Source, options: ReadOptions): boolean {
    try {
      openFile(editor, nameOf(source.path), readDrawing(source, options), (mesh) => savedRoute(store, mesh));
      shell.warn('');
      return true;
    } catch (error) {
      const advice = controls.length > 0 ? ' Its options are in the panel, under Files.' : '';
      shell.warn(`${messageOf(error)}${advice} The map on show is unchanged.`);
      return false;
    } finally {
      mapAfterReading = editor.map;
    }
  }

  function refresh(): void {
    box.hidden = controls.length === 0 || editor.map !== mapAfterReading;
    for (const control of controls) control.refresh?.();
  }

  function open(source: Source): void {
    const contents = contentsOf(source.path, source.file, source.companions);
    controls = readingControls(contents, (options) => read(source, options));
    box.replaceChildren(element('legend', {}, `Read from ${nameOf(source.path)}`));
    group(box, controls);
    const hasOpened = read(source, {});
    refresh();
    if (!hasOpened) box.scrollIntoView({ block: 'nearest' });
  }

  return { element: box, refresh, open };
}

function filePicker(label: string, options: Partial<HTMLInputElement>, picked: (library: Library) => void): Control {
  const input = element('input', { type: 'file', ...options });
  input.onchange = () => {
    picked(libraryOf(input.files ?? []));
    // Otherwise picking the same file again would be no change.
    input.value = '';
  };
  return button(label, () => input.click());
}

function exportButtons(editor: Editor): Control {
  const exporter = (name: string, content: () => BlobPart) => () => {
    createNavMesh(editor);
    download(name, content());
  };
  const exportJson = exporter('map.json', () => formatFixture(toPolygons(editor.map.drawing)));
  const exportMesh = exporter('map.navmesh', () => new Uint8Array(encodeNavMesh(editor.map.mesh)));
  return row(
    button('Export JSON', exportJson, { enabled: () => !editor.map.drawing.imported }),
    button('Export .navmesh', exportMesh),
  );
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
