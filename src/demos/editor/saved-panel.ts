// The panel's list of saved maps, and the moments at which they are saved.
import { messageOf } from '../shared/errors.js';
import { button, type Control, menu, row } from '../shell/controls.js';
import type { Shell } from '../shell/demo.js';
import {
  deleteShown,
  hasUnsavedWork,
  openSaved,
  openStore,
  refreshList,
  type SavedMap,
  type Store,
  shownKey,
  synchronise,
} from './store.js';

const SAVE_MS = 500;
const TIME = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

/** It outlasts the demo, so that undo is still there after a look at another one. */
let tabStore: Store | undefined;

/** The tab's store, kept in step with the browser's storage until the demo closes. */
export function startStore({ warn, signal }: Shell): Store {
  const store = tabStore ?? createTabStore(warn);
  tabStore = store;
  const save = () => synchronise(store);
  const timer = setInterval(save, SAVE_MS);
  addEventListener('storage', save, { signal });
  addEventListener('pagehide', save, { signal });
  // A phone may end a hidden tab with no further event.
  document.addEventListener('visibilitychange', save, { signal });
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    save();
  });
  save();
  return store;
}

function createTabStore(warn: Shell['warn']): Store {
  const store = openStore(window, warn);
  addEventListener('storage', () => refreshList(store));
  addEventListener('beforeunload', (event) => {
    synchronise(store);
    if (hasUnsavedWork(store)) event.preventDefault();
  });
  return store;
}

export function savedControls(shell: Shell, store: Store): Control[] {
  const isSaved = () => store.list.some(({ key }) => key === shownKey(store));
  function open(key: string): void {
    const saved = store.list.find((candidate) => candidate.key === key);
    try {
      shell.warn('');
      if (saved) openSaved(store, saved);
    } catch (error) {
      shell.warn(`Saved work could not be read. ${messageOf(error)}`);
    }
  }
  const options = () => [
    ...(isSaved() ? [] : [[`${store.editor.map.name} (not saved)`, ''] as const]),
    ...store.list.map((saved) => [labelOf(saved), saved.key] as const),
  ];
  return [
    menu('Saved map', options, { get: () => (isSaved() && shownKey(store)) || '', set: open }),
    row(button('Delete this map', () => deleteShown(store), { enabled: isSaved })),
  ];
}

function labelOf({ record: { name, changedAt, isEdited } }: SavedMap): string {
  return isEdited && changedAt > 0 ? `${name}, ${TIME.format(changedAt)}` : name;
}
