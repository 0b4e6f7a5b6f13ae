// The panel's part for files: the fixtures browser, dropping, export and saving across reloads.
import { encodeNavMesh, formatFixture } from 'bitnav';
import { createChangeCheck } from '../shared/changes.js';
import { button, type Control, row } from '../shell/controls.js';
import type { Shell } from '../shell/demo.js';
import { element } from '../shell/dom.js';
import { type Drawing, toPolygons } from './drawing.js';
import { createNavMesh, type Editor } from './editor.js';
import { bundledLibrary, type Library, libraryOf, mainMapIn, mapsIn, readDrawing } from './library.js';
import { sampleEditor } from './sample.js';
import { restoreWork, saveWork } from './storage.js';

const STORAGE_KEY = 'bitnav.editor';
const SAVE_MS = 1000;

export function restoreEditor(shell: Shell): Editor {
  try {
    const saved = localStorage.getItem(STORAGE_KEY);
    return saved ? restoreWork(saved) : sampleEditor();
  } catch (error) {
    shell.warn(`Saved work could not be read. ${messageOf(error)}`);
    return sampleEditor();
  }
}

export function keepSaving(shell: Shell, editor: Editor): void {
  const hasChanged = createChangeCheck();
  const isUnsaved = () => hasChanged(editor.drawing, editor.source, editor.goal);
  isUnsaved();
  function save(): void {
    try {
      if (isUnsaved()) localStorage.setItem(STORAGE_KEY, saveWork(editor));
    } catch (error) {
      shell.warn(`This map will not survive a reload; export it to keep it. ${messageOf(error)}`);
    }
  }
  const timer = setInterval(save, SAVE_MS);
  addEventListener('pagehide', save, { signal: shell.signal });
  shell.signal.addEventListener('abort', () => {
    clearInterval(timer);
    save();
  });
}

/** `show` is given each drawing that was read. */
export function fileControls(shell: Shell, editor: Editor, show: (drawing: Drawing) => void): Control[] {
  const { signal } = shell;
  const list = element('select', { ariaLabel: 'Fixture' });
  let requests = 0;

  async function open(library: Library, path: string | undefined): Promise<void> {
    if (!path) return;
    const request = ++requests;
    const isWanted = () => request === requests && !signal.aborted;
    try {
      const drawing = await readDrawing(library, path);
      if (isWanted()) show(drawing);
    } catch (error) {
      if (isWanted()) shell.warn(messageOf(error));
    }
  }

  function browse(library: Library): void {
    const maps = mapsIn(library);
    const prompt = new Option(maps.length > 0 ? `Choose one of ${maps.length}…` : 'No maps in that folder', '');
    list.replaceChildren(prompt, ...maps.map((path) => new Option(path, path)));
    list.onchange = () => open(library, list.value);
  }

  function openMainMap(library: Library): void {
    list.value = '';
    open(library, mainMapIn(library));
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    openMainMap(libraryOf(event.dataTransfer?.files ?? []));
  }

  browse(bundledLibrary());
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener('drop', onDrop, { signal });
  return [
    { element: element('label', { className: 'field' }, 'Fixture', list) },
    row(
      filePicker('Open files', { multiple: true }, openMainMap),
      filePicker('Open a folder', { webkitdirectory: true }, browse),
    ),
    exportButtons(editor),
  ];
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
  const exportJson = () => download('map.json', formatFixture(toPolygons(editor.drawing)));
  function exportMesh(): void {
    createNavMesh(editor);
    download('map.navmesh', new Uint8Array(encodeNavMesh(editor.mesh)));
  }
  return row(
    button('Export JSON', exportJson, { enabled: () => !editor.drawing.imported }),
    button('Export .navmesh', exportMesh),
  );
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
