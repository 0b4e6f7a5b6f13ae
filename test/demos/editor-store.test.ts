import { readFileSync } from 'node:fs';
import { encodeNavMesh, formatFixture } from 'bitnav';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { toPolygons } from '../../src/demos/editor/drawing.js';
import { createNavMesh, openBlankMap, undo } from '../../src/demos/editor/editor.js';
import { changeRoute } from '../../src/demos/editor/map.js';
import {
  deleteShown,
  hasUnsavedWork,
  openSaved,
  openStore,
  savedRoute,
  synchronise,
} from '../../src/demos/editor/store.js';
import { describeWithShared, readDataBytes } from '../support/shared.js';
import { drawBox, dropFiles, pathOf, sampleEditor } from './editing.js';

function createStorage(items = new Map()) {
  return {
    items,
    quota: Infinity,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if ([...new Map(items).set(key, text).values()].join('').length > this.quota) throw new Error('Over quota.');
      items.set(key, text);
    },
  };
}

let localStorage: ReturnType<typeof createStorage>;
let warnings: string[];

beforeEach(() => {
  localStorage = createStorage();
  warnings = [];
  let now = 1000;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
});

function openTab(sessionStorage = createStorage()) {
  const tab = openStore({ localStorage, sessionStorage }, (message) => warnings.push(message));
  synchronise(tab);
  return tab;
}

function reload(tab) {
  synchronise(tab);
  return openTab(tab.browser.sessionStorage);
}

const fixtureOf = ({ editor }) => formatFixture(toPolygons(editor.map.drawing));
const savedFixtures = () => openTab().list.map(({ record }) => record.fixture);
const ROOM = { 'room.json': readFileSync('testdata/room.json') };

function drawHole(tab, x = 20) {
  drawBox(tab.editor, 'hole', x, 62, 3, 3);
  return fixtureOf(tab);
}

describe('one tab', () => {
  test('a reload keeps the radius, the costs, the search and the unfinished shape', () => {
    const tab = openTab();
    const { map } = tab.editor;
    changeRoute(map, { radius: 0.3, optimal: true, costs: [1, Infinity, 2, 10] });
    map.draft = { kind: 'wall', type: 0, points: [{ x: 1, y: 2 }] };
    expect(reload(tab).editor.map).toMatchObject({ route: map.route, draft: map.draft });
  });

  test.each([
    ['a file', (editor) => dropFiles(editor, ROOM)],
    ['Clear', openBlankMap],
  ])('a drawing that %s replaces at once is in the list after a reload', async (_, replace) => {
    const tab = openTab();
    const drawn = drawHole(tab);
    await replace(tab.editor);
    const again = reload(tab);
    expect(fixtureOf(again)).toBe(fixtureOf(tab));
    openSaved(
      again,
      again.list.find(({ record }) => record.isEdited),
    );
    expect(fixtureOf(reload(again))).toBe(drawn);
  });

  test('files that were only looked at do not pile up', async () => {
    const tab = openTab();
    for (let i = 0; i < 3; i++) {
      await dropFiles(tab.editor, ROOM);
      synchronise(tab);
    }
    expect(localStorage.length).toBe(1);
  });

  test('a saved map lends its route to its export on a later visit', () => {
    const tab = openTab();
    drawHole(tab);
    createNavMesh(tab.editor);
    const { mesh, route } = tab.editor.map;
    openBlankMap(tab.editor);
    expect(savedRoute(reload(tab), mesh)).toEqual(route);
  });

  test('a deleted map goes, and undo saves it again', () => {
    const tab = openTab();
    const drawn = drawHole(tab);
    synchronise(tab);
    deleteShown(tab);
    expect(savedFixtures()).not.toContain(drawn);
    undo(tab.editor);
    synchronise(tab);
    expect(savedFixtures()).toEqual([drawn]);
  });

  test('full storage is reported once, evicts nothing, and is tried again when there is room', async () => {
    const tab = openTab();
    const first = drawHole(tab);
    synchronise(tab);
    localStorage.quota = [...localStorage.items.values()].join('').length + 400;
    await dropFiles(tab.editor, ROOM);
    const second = drawHole(tab);
    synchronise(tab);
    synchronise(tab);
    expect(warnings).toEqual([expect.stringMatching(/room\.json will not survive/)]);
    expect(hasUnsavedWork(tab)).toBe(true);
    expect(savedFixtures()).toEqual([first]);

    openSaved(tab, tab.list[0]);
    deleteShown(tab);
    synchronise(tab);
    expect(savedFixtures()).toContain(second);
    expect(hasUnsavedWork(tab)).toBe(false);
  });

  test('a record that cannot be read is reported, and never overwritten', () => {
    localStorage.setItem('bitnav.editor.sample', '{ "fixture": ');
    const tab = openTab();
    expect(warnings).toEqual([expect.stringMatching(/could not be read/)]);
    const drawn = drawHole(tab);
    expect(fixtureOf(reload(tab))).toBe(drawn);
    expect(localStorage.getItem('bitnav.editor.sample')).toBe('{ "fixture": ');
  });
});

describe('two tabs', () => {
  test('a click in the older tab keeps what the newer one drew', () => {
    const [older, newer] = [openTab(), openTab()];
    const drawn = drawHole(newer);
    synchronise(newer);
    changeRoute(older.editor.map, { goal: { x: 90, y: 15 } });
    expect(fixtureOf(reload(older))).toBe(drawn);
    expect(savedFixtures()).toEqual([drawn]);
  });

  test('a click on another map does not make it the one that a new tab opens', async () => {
    const [older, newer] = [openTab(), openTab()];
    await dropFiles(newer.editor, ROOM);
    const drawn = drawHole(newer);
    synchronise(newer);
    changeRoute(older.editor.map, { goal: { x: 90, y: 15 } });
    synchronise(older);
    expect(fixtureOf(openTab())).toBe(drawn);
  });

  test('if both draw on one map, both drawings are kept', () => {
    const tabs = [openTab(), openTab()];
    const drawn = tabs.map((tab, i) => drawHole(tab, 20 + 10 * i));
    for (const tab of [...tabs, ...tabs]) synchronise(tab);
    expect(tabs.map(fixtureOf)).toEqual(drawn);
    expect(savedFixtures().sort()).toEqual(drawn.sort());
  });

  test("undo in one tab does not take back the other's drawing", () => {
    const [older, newer] = [openTab(), openTab()];
    drawHole(older);
    for (const tab of [older, newer]) synchronise(tab);
    const drawn = drawHole(newer, 30);
    for (const tab of [newer, older]) synchronise(tab);
    undo(older.editor);
    for (const tab of [older, newer]) synchronise(tab);
    expect(fixtureOf(newer)).toBe(drawn);
    expect(savedFixtures()).toContain(drawn);
  });
});

describe('what version 0.1.0 saved', () => {
  test.each(['editor-drawing-v1.txt', 'editor-mesh-v1.txt'])('%s opens whole, and outlives a file', async (name) => {
    const text = readFileSync(`testdata/saved/${name}`, 'utf8');
    const { fixture, mesh, source, goal } = JSON.parse(text);
    localStorage.setItem('bitnav.editor', text);
    function expectWhole(tab) {
      const { drawing, route } = tab.editor.map;
      expect(fixtureOf(tab)).toBe(fixture);
      expect(drawing.imported && Buffer.from(encodeNavMesh(drawing.imported)).toString('base64')).toBe(mesh);
      expect(route).toMatchObject({ source, goal });
      expect(pathOf(tab.editor).status).toBe('found');
    }
    const tab = openTab();
    expectWhole(tab);
    changeRoute(tab.editor.map, { optimal: true });
    await dropFiles(tab.editor, ROOM);
    const again = reload(tab);
    openSaved(again, again.list[1]);
    expectWhole(again);
    expect(warnings).toEqual([]);
  });
});

describeWithShared('den520d', () => {
  test('its path is still found after a reload, also from a record with no radius', async () => {
    const editor = sampleEditor();
    await dropFiles(editor, { 'den520d.map': readDataBytes('movingai/den520d.map') });
    const { source, goal } = editor.map.route;
    localStorage.setItem('bitnav.editor', JSON.stringify({ fixture: fixtureOf({ editor }), source, goal }));
    const tab = openTab();
    expect(pathOf(tab.editor).status).toBe('found');
    changeRoute(tab.editor.map, { radius: 0.2 });
    expect(pathOf(reload(tab).editor)).toEqual(pathOf(tab.editor));
  });
});
