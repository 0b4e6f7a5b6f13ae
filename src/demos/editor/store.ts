// Keeps the editor's maps in the browser. Each has a key of its own, so opening one never overwrites another, and a tab
// writes only over text that it has seen, so it never overwrites another tab's work.
import type { NavMesh } from 'bitnav';
import { messageOf } from '../shared/errors.js';
import { createEditor, type Editor, openBlankMap, openMap, showMap } from './editor.js';
import { type EditorMap, fingerprintOf, isEdited } from './map.js';
import { formatRecord, isSameDrawing, type MapRecord, mapOfRecord, parseRecord, routeOfRecord } from './record.js';
import type { Route } from './route.js';
import { sampleMap } from './sample.js';

/** Every map's key starts so. Version 0.1.0 kept its one map under the prefix itself. */
const KEY_PREFIX = 'bitnav.editor';
/** The same in every tab, so that tabs of a first visit share one sample. */
const SAMPLE_KEY = `${KEY_PREFIX}.sample`;
/** In `sessionStorage`: the key of this tab's map. */
const SHOWN_KEY = 'bitnav.shown';

/** Where site data is blocked, even reading these two properties throws. */
export type Browser = Pick<Window, 'localStorage' | 'sessionStorage'>;

export interface Store {
  readonly browser: Browser;
  readonly editor: Editor;
  readonly slots: Map<EditorMap, Slot>;
  readonly warn: (message: string) => void;
  /** What is in storage, the latest first, as of the last {@link refreshList}. */
  list: SavedMap[];
}

export interface SavedMap {
  readonly key: string;
  readonly text: string;
  readonly record: MapRecord;
}

/** A map's place in storage. */
interface Slot {
  readonly key: string;
  /** What this tab last read or wrote there. */
  text: string | null;
  /** The map at that time, or at the last attempt to write it. */
  synced: Partial<EditorMap>;
  changedAt: number;
  hasFailed?: boolean;
  isDeleted?: boolean;
}

/** Starts on the map that this tab showed, or else the latest, or else the sample. */
export function openStore(browser: Browser, warn: (message: string) => void): Store {
  let list: SavedMap[] = [];
  let start: [EditorMap, Slot] | undefined;
  const report = (error: unknown) => warn(`Saved work could not be read. ${messageOf(error)}`);
  try {
    list = readList(browser.localStorage, report);
    const saved = list.find(({ key }) => key === browser.sessionStorage.getItem(SHOWN_KEY)) ?? list.at(0);
    start = saved && load(saved);
  } catch (error) {
    report(error);
  }
  start ??= sampleSlot();
  return { browser, editor: createEditor(start[0]), slots: new Map([start]), warn, list };
}

function sampleSlot(): [EditorMap, Slot] {
  const map = sampleMap();
  return [map, { key: SAMPLE_KEY, text: null, synced: { ...map }, changedAt: 0 }];
}

function load({ key, text, record }: SavedMap): [EditorMap, Slot] {
  const map = mapOfRecord(record);
  return [map, { key, text, synced: { ...map }, changedAt: record.changedAt }];
}

/** A record that cannot be read is left where it is. */
function readList(storage: Storage, report?: (error: unknown) => void): SavedMap[] {
  const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '');
  const list: SavedMap[] = [];
  for (const key of keys.filter((key) => key.startsWith(KEY_PREFIX))) {
    const text = storage.getItem(key) ?? '';
    try {
      list.push({ key, text, record: parseRecord(text) });
    } catch (error) {
      report?.(error);
    }
  }
  return list.sort((a, b) => b.record.changedAt - a.record.changedAt);
}

export function refreshList(store: Store): void {
  store.list = readList(store.browser.localStorage);
}

export function shownKey({ slots, editor }: Store): string | undefined {
  return slots.get(editor.map)?.key;
}

export function openSaved(store: Store, saved: SavedMap): void {
  const [map, slot] = [...store.slots].find(([, { key }]) => key === saved.key) ?? load(saved);
  store.slots.set(map, slot);
  openMap(store.editor, map);
  synchronise(store);
}

/** Takes the map on show out of storage. Undo puts it back. */
export function deleteShown(store: Store): void {
  slotOf(store, store.editor.map).isDeleted = true;
  openBlankMap(store.editor);
  synchronise(store);
}

/** The route of a saved map with the same floor. */
export function savedRoute({ list }: Store, mesh: NavMesh): Route | undefined {
  const fingerprint = fingerprintOf(mesh);
  const twin = list.find(({ record }) => record.fingerprint === fingerprint);
  return twin && routeOfRecord(twin.record, mesh);
}

/** Whether closing the tab would lose edits that storage refused. */
export function hasUnsavedWork({ slots }: Store): boolean {
  return [...slots].some(([map, slot]) => slot.hasFailed && !slot.isDeleted && isEdited(map));
}

/**
 * Saves what has changed here, and takes in what another tab has done to the map on show. An edited map stays until it
 * is deleted. Any other can be had again from its file, so it stays only while it is on show.
 */
export function synchronise(store: Store): void {
  const { editor } = store;
  slotOf(store, editor.map).isDeleted = false;
  // The map on show comes last, and so has the room that the others give up.
  for (const map of [...editor.maps]) {
    const slot = slotOf(store, map);
    try {
      if (map === editor.map) reconcile(store, map, slot);
      else if (slot.isDeleted || !isEdited(map)) release(store, slot);
      else if (hasChanged(map, slot)) write(store, map, slot);
    } catch (error) {
      if (hasChanged(map, slot)) noteFailure(store, map, error);
    }
  }
}

function noteFailure(store: Store, map: EditorMap, error: unknown): void {
  Object.assign(slotOf(store, map), { synced: { ...map }, hasFailed: true });
  store.warn(
    `${map.name} will not survive a reload. Export it, or delete saved maps to make room. ${messageOf(error)}`,
  );
}

function slotOf(store: Store, map: EditorMap): Slot {
  return store.slots.get(map) ?? assignNewSlot(store, map);
}

function assignNewSlot({ slots }: Store, map: EditorMap): Slot {
  const key = `${KEY_PREFIX}.${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const slot = { key, text: null, synced: {}, changedAt: 0 };
  slots.set(map, slot);
  return slot;
}

function hasNewDrawing({ drawing, draft }: EditorMap, { synced }: Slot): boolean {
  return drawing !== synced.drawing || draft !== synced.draft;
}

function hasChanged(map: EditorMap, slot: Slot): boolean {
  return hasNewDrawing(map, slot) || map.route !== slot.synced.route || map.mesh !== slot.synced.mesh;
}

function reconcile(store: Store, map: EditorMap, slot: Slot): void {
  const { localStorage, sessionStorage } = store.browser;
  const stored = localStorage.getItem(slot.key);
  const isOutOfDate = stored !== null && stored !== slot.text;
  if (isOutOfDate && !slot.hasFailed && !hasNewDrawing(map, slot)) follow(store, map, slot, stored);
  else if (hasChanged(map, slot) || (stored === null && slot.text !== null)) write(store, map, slot);
  sessionStorage.setItem(SHOWN_KEY, slotOf(store, store.editor.map).key);
}

/** Takes over another tab's version of the map on show. */
function follow(store: Store, map: EditorMap, slot: Slot, text: string): void {
  const record = parseRecord(text);
  if (isSameDrawing(record, parseRecord(formatRecord(map, 0)))) {
    map.route = routeOfRecord(record, map.mesh);
    Object.assign(slot, { text, synced: { ...map }, changedAt: record.changedAt });
    return;
  }
  const [theirs, theirSlot] = load({ key: slot.key, text, record });
  const followed = { ...theirs, extent: map.extent };
  // The old version is still in this tab's undo. Going back to it makes a copy, and leaves the new one alone.
  map.original = map.drawing;
  map.draft = null;
  store.slots.delete(map);
  store.editor.maps.delete(map);
  store.slots.set(followed, theirSlot);
  showMap(store.editor, followed);
}

/** If another tab has drawn on the same map meanwhile, both are kept. */
function write(store: Store, map: EditorMap, slot: Slot): void {
  const { localStorage } = store.browser;
  const stored = localStorage.getItem(slot.key);
  const isTaken = stored !== null && stored !== slot.text;
  const target = isTaken ? assignNewSlot(store, map) : slot;
  if (isTaken) map.name = `Copy of ${map.name}`;
  const changedAt = hasNewDrawing(map, target) ? Date.now() : target.changedAt;
  const text = formatRecord(map, changedAt);
  localStorage.setItem(target.key, text);
  Object.assign(target, { text, synced: { ...map }, changedAt, hasFailed: false });
  refreshList(store);
}

function release(store: Store, slot: Slot): void {
  if (slot.text === null) return;
  const { localStorage } = store.browser;
  if (localStorage.getItem(slot.key) === slot.text) localStorage.removeItem(slot.key);
  // With the room that this frees, maps that did not fit are tried again.
  for (const other of store.slots.values()) if (other === slot || other.hasFailed) other.synced = {};
  slot.text = null;
  refreshList(store);
}
