import { readFileSync } from 'node:fs';
import { decodeNavMesh, parseFixture } from 'bitnav';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { COLORS } from '../../src/demos/shell/colors.js';
import { choose, countPixels, mouseOnMap, PATIENCE_MS, press, readNumber, readText, serveSite } from './site.js';

vi.setConfig({ testTimeout: 5 * PATIENCE_MS, hookTimeout: 3 * PATIENCE_MS });

let site: Awaited<ReturnType<typeof serveSite>>;
let visit: Awaited<ReturnType<typeof site.open>>;

beforeAll(async () => {
  site = await serveSite();
});
afterAll(() => site.close());
afterEach(async () => {
  await visit.page.context().close();
  expect(visit.errors).toEqual([]);
});

async function open(demo: string, options = {}) {
  visit = await site.open(demo, options);
  return visit.page;
}

const soon = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });
const figure = (label: string) => soon(() => readNumber(visit.page, label));
const word = (label: string) => soon(() => readText(visit.page, label));
const alert = () => soon(() => visit.page.locator('#alert').textContent());
const pixels = (color: number) => soon(() => countPixels(visit.page, color));

describe('stress', () => {
  test('the site opens on 10,000 walking agents, and times each stage', async () => {
    const page = await open('');
    await figure('Walking').toBeGreaterThan(1000);
    for (const stage of ['Replan', 'Spatial hash', 'Sampled VO', 'Integrate']) await figure(stage).toBeGreaterThan(0);
    expect(await page.getByRole('slider', { name: 'Agents' }).getAttribute('aria-valuetext')).toBe('10,000');
    await word('Kernel in use').toBe('wasm');
    await figure('Drawing').toBeGreaterThan(0);

    await figure('Threads in use').toBe(1);
    await page.getByRole('checkbox', { name: 'Threads', exact: true }).check();
    await figure('Threads in use').toBeGreaterThan(1);
    await soon(() => page.workers().length + 1).toBe(await readNumber(page, 'Threads in use'));
    await page.getByRole('checkbox', { name: 'Threads', exact: true }).uncheck();
    await soon(() => page.workers().length).toBe(0);

    await choose(page, 'Doorway');
    await choose(page, 'JavaScript');
    await word('Kernel in use').toBe('js');
    await page.getByRole('slider', { name: 'Agents' }).press('Home');
    await figure('Walking').toBe(100);

    await press(page, 'Pause');
    await pixels(COLORS.amber).toBeGreaterThan(1000);
    await page.getByRole('checkbox', { name: 'Agents' }).uncheck();
    await pixels(COLORS.amber).toBe(0);
  });

  test('a page that is not isolated says why it has no threads', async () => {
    const page = await open('', { before: 'Object.defineProperty(window, "crossOriginIsolated", { value: false })' });
    await page.getByRole('checkbox', { name: 'not cross-origin isolated' }).click();
    await alert().toContain('headers');
    await figure('Threads in use').toBe(1);
  });
});

describe('RTS', () => {
  test('a box selects, a right drag draws a formation, and H holds', async () => {
    const page = await open('rts');
    await press(page, 'Pause');
    const mouse = await mouseOnMap(page);
    await mouse.click(50, 12);
    await figure('Selected').toBe(0);
    await mouse.drag(1, 1, 35, 49);
    await figure('Selected').toBe(50);
    await page.keyboard.press('h');
    await figure('Holding').toBe(50);
    await page.keyboard.press('w');
    await figure('Selected').toBe(8);

    await mouse.drag(6, 20, 6, 30, 'right');
    await figure('Holding').toBe(0);
    expect((await mouseOnMap(page)).pixelOf(0, 0)).toEqual(mouse.pixelOf(0, 0));
    await choose(page, '8×');
    await press(page, 'Resume');
    await figure('In place').toBe(8);
  });

  test('the preview turns red where a wall would seal the way, and that wall is refused', async () => {
    const page = await open('rts');
    await press(page, 'Pause');
    const [logs, triangles] = [await readNumber(page, 'Logs'), await readNumber(page, 'Triangles')];
    const mouse = await mouseOnMap(page);
    await page.keyboard.press('2');
    await mouse.drag(37, 13, 37, 15);
    await mouse.click(37, 35);
    await figure('Logs').toBe(logs - 6);
    await figure('Triangles').not.toBe(triangles);
    await mouse.move(31, 41);
    await pixels(COLORS.red).toBe(0);
    await mouse.move(37, 37);
    await pixels(COLORS.red).toBeGreaterThan(20);
    await mouse.click(37, 37);
    await alert().toMatch(/seal the way/);

    await choose(page, 'Clear');
    await mouse.click(37, 13);
    await choose(page, 'Tower');
    await mouse.click(37, 37);
    await figure('Logs').toBe(logs - 6 - 25);
    await press(page, 'New game');
    await figure('Logs').toBe(logs);
    await figure('Triangles').toBe(triangles);
  });

  test('the keyboard alone builds in the middle of the map', async () => {
    const page = await open('rts');
    await press(page, 'Pause');
    const logs = await readNumber(page, 'Logs');
    for (const key of ['3', 'ArrowLeft', 'Enter']) await page.locator('canvas').press(key);
    await figure('Logs').toBe(logs - 25);
  });
});

describe('horde', () => {
  async function openSmall(options = {}) {
    const page = await open('horde', options);
    await figure('Chasing').toBeGreaterThan(1900);
    await page.getByRole('slider', { name: 'Size' }).fill('1');
    await figure('Chasing').toBeLessThanOrEqual(250);
    return page;
  }
  const blastButton = () => visit.page.getByRole('button', { name: 'Blast' });

  test('keys and the mouse take the hero over and run it, and Space blasts', async () => {
    const page = await openSmall();
    await page.locator('canvas').focus();
    await page.keyboard.down('a');
    await soon(() => page.getByRole('checkbox', { name: 'Plays by itself' }).isChecked()).toBe(false);
    const east = await readNumber(page, 'East');
    await figure('East').toBeLessThan(east - 1);
    await page.keyboard.up('a');

    const west = await readNumber(page, 'East');
    await page.mouse.move(560, 275);
    await page.mouse.down();
    await figure('East').toBeGreaterThan(west + 1);
    await page.mouse.up();

    await soon(() => blastButton().isEnabled()).toBe(true);
    await press(page, 'Pause');
    await page.locator('canvas').press('Space');
    await soon(() => blastButton().isEnabled()).toBe(false);
  });

  test('one finger runs while another blasts', async () => {
    const page = await openSmall({ viewport: { width: 390, height: 600 }, hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const touch = (...touchPoints) => session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    const { x, y } = await blastButton().boundingBox();
    const runner = { id: 0, x: 20, y: 190 };
    await touch(runner);
    await soon(() => blastButton().isEnabled()).toBe(true);
    await touch(runner, { id: 1, x: x + 30, y: y + 30 });
    await soon(() => blastButton().isEnabled()).toBe(false);
    const east = await readNumber(page, 'East');
    await figure('East').toBeLessThan(east - 1);
  });
});

describe('crowd', () => {
  test('buttons spawn peons, a boulder and felled trees change the mesh, and goods arrive', async () => {
    const page = await open('crowd');
    await press(page, 'Pause');
    const [triangles, forest] = [await readNumber(page, 'Triangles'), await readNumber(page, 'Forest cells left')];
    await (await mouseOnMap(page)).click(40, 57);
    await figure('Triangles').toBeGreaterThan(triangles + 5);
    await (await mouseOnMap(page)).click(70, 32);
    await alert().toMatch(/further from the forest/);
    await press(page, '+ Miners');
    await figure('Miners').toBe(70);

    await choose(page, '8×');
    await press(page, 'Resume');
    await figure('Forest cells left').toBeLessThan(forest);
    await figure('Goods delivered').toBeGreaterThan(0);
  });
});

describe('doors', () => {
  test('a shut room brings red rings, which go when a door opens', async () => {
    const page = await open('doors');
    await pixels(COLORS.red).toBe(0);
    const mouse = await mouseOnMap(page);
    await mouse.click(38, 11);
    await mouse.click(18, 24);
    await figure('Shut off').toBeGreaterThan(0);
    await figure('Replanned in all').toBeGreaterThan(0);
    await pixels(COLORS.red).toBeGreaterThan(100);

    const checkbox = page.getByRole('checkbox', { name: 'North door' });
    await soon(() => checkbox.isChecked()).toBe(false);
    await checkbox.press('Space');
    await figure('Shut off').toBe(0);
    await pixels(COLORS.red).toBe(0);
  });
});

describe('editor', () => {
  async function download(page, button: string) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
    return readFileSync(await file.path());
  }

  function drop(page, name: string, text: string) {
    return page.evaluate(
      ([fileName, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], fileName));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [name, text],
    );
  }

  test('a drawn map yields a path, can be edited and exported, and survives a reload', async () => {
    const page = await open('editor');
    await press(page, 'Clear');
    await figure('Triangles').toBe(0);
    const mouse = await mouseOnMap(page);
    async function draw(tool: string, ...xys: number[]) {
      await choose(page, tool);
      for (let i = 0; i < xys.length; i += 2) await mouse.click(xys[i], xys[i + 1]);
    }
    await draw('Perimeter', 10, 10, 90, 10, 90, 60, 10, 60, 10, 10);
    await draw('Wall', 50, 5, 50, 50);
    await page.keyboard.press('Enter');
    await press(page, 'Create navmesh');
    await page.getByRole('slider', { name: 'Radius' }).press('Home');
    await draw('Set path', 80, 20);
    await mouse.click(20, 20, 'right');
    await figure('Length').toBeCloseTo(2 * Math.hypot(30, 30), 0);

    await page.getByRole('checkbox', { name: 'After every edit' }).check();
    await choose(page, 'Move points');
    await mouse.drag(50, 50, 50, 65);
    await word('Status').toBe('partial');
    await draw('Delete points', 50, 65);
    await figure('Length').toBeCloseTo(60, 0);
    await press(page, 'Undo');
    await page.keyboard.press('Control+z');
    await figure('Length').toBeCloseTo(2 * Math.hypot(30, 30), 0);

    const triangles = await readNumber(page, 'Triangles');
    expect(parseFixture(await download(page, 'Export JSON')).walls).toHaveLength(1);
    expect(decodeNavMesh(await download(page, 'Export .navmesh')).triangleCount).toBe(triangles);
    await page.reload();
    await figure('Triangles').toBe(triangles);
  });

  test('files open from the list, a folder and a drop, and a bad one leaves the drawing alone', async () => {
    const page = await open('editor');
    await page.getByRole('combobox', { name: 'Fixture' }).selectOption('park.json');
    await figure('Triangles').toBeGreaterThan(1000);
    const zoom = async () => (await mouseOnMap(page)).zoom;
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const zoomOnPark = await zoom();

    await drop(page, 'two-rooms.map', '..#..\n..#..');
    await figure('Regions').toBe(2);
    await soon(zoom).toBeGreaterThan(2 * zoomOnPark);
    await press(page, 'Undo');
    await figure('Triangles').toBeGreaterThan(1000);
    await soon(zoom).toBeCloseTo(zoomOnPark, 1);
    await press(page, 'Redo');
    const drawing = await download(page, 'Export JSON');
    await drop(page, '<b>bad</b>.json', '{ "perimeters": [[{ "x": 1 }]] }');
    await soon(() => page.getByRole('alert').textContent()).toMatch(/^<b>bad<\/b>\.json.*perimeters/);
    expect(await download(page, 'Export JSON')).toEqual(drawing);

    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open a folder')]);
    await chooser.setFiles('testdata/tiled');
    await soon(() => page.getByRole('combobox', { name: 'Fixture' }).getByRole('option').count()).toBe(2);
    await page.getByRole('combobox', { name: 'Fixture' }).selectOption('tiled/dungeon.tmx');
    await figure('Triangles').toBeGreaterThan(50);
  });

  test('both exports keep the unfinished shape, and opening one keeps the path', async () => {
    const page = await open('editor');
    const mouse = await mouseOnMap(page);
    await mouse.click(90, 15);
    await choose(page, 'Hole');
    for (const [x, y] of [
      [28, 42],
      [38, 44],
      [33, 51],
    ])
      await mouse.click(x, y);
    const json = await download(page, 'Export JSON');
    expect(parseFixture(json).holes).toHaveLength(8);
    const length = await readNumber(page, 'Length');
    await press(page, 'Clear');
    await figure('Triangles').toBe(0);
    await drop(page, 'map.json', json.toString());
    await figure('Length').toBe(length);
  });

  test('the drawing of version 0.1.0 outlives a fixture, another demo, a reload and a click in an older tab', async () => {
    const saved = JSON.stringify(readFileSync('testdata/saved/editor-drawing-v1.txt', 'utf8'));
    const page = await open('editor', { before: `localStorage['bitnav.editor'] ??= ${saved}` });
    const holes = async (tab) => parseFixture(await download(tab, 'Export JSON')).holes.length;
    const triangles = await readNumber(page, 'Triangles');
    expect(await holes(page)).toBe(8);

    await page.getByRole('combobox', { name: 'Fixture' }).selectOption('room.json');
    await figure('Triangles').not.toBe(triangles);
    await page.getByRole('link', { name: 'Doors' }).click();
    await page.getByRole('link', { name: 'Editor' }).click();
    await press(page, 'Undo');
    await figure('Triangles').toBe(triangles);
    await press(page, 'Redo');
    await page.reload();
    await figure('Triangles').not.toBe(triangles);
    await page.getByRole('combobox', { name: 'Saved map' }).selectOption('Drawing');
    await figure('Triangles').toBe(triangles);

    const newer = await page.context().newPage();
    await newer.goto(page.url());
    await choose(newer, 'Delete points');
    await (await mouseOnMap(newer)).click(33, 50);
    await newer.close({ runBeforeUnload: true });
    await (await mouseOnMap(page)).click(90, 15);
    await figure('Triangles').toBeLessThan(triangles);
    await page.reload();
    expect(await holes(page)).toBe(7);
  });

  test('a file that needs a choice gets a control for it', async () => {
    const page = await open('editor');
    await drop(page, 'flat.obj', 'v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3');
    await alert().toMatch(/in the panel/);
    await page.getByRole('combobox', { name: 'Up axis' }).selectOption('Z');
    await figure('Triangles').toBe(1);

    const layers = [{ type: 'tilelayer', name: '<i>Rocks', width: 3, height: 1, data: [0, 1, 0] }];
    const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8 };
    const tilesets = [{ firstgid: 1, name: 'tiles', tilewidth: 8, tileheight: 8, tilecount: 1 }];
    await drop(page, 'cave.tmj', JSON.stringify({ orientation: 'orthogonal', ...size, layers, tilesets }));
    await page.getByRole('checkbox', { name: '<i>Rocks' }).check();
    await figure('Regions').toBe(2);
    await alert().toBe('');
    expect(await page.getByRole('combobox', { name: 'Up axis' }).count()).toBe(0);
  });
});

describe('shell', () => {
  test('switching demos twelve times leaks no worker or canvas, and every control has a name', async () => {
    const page = await open('editor', { viewport: { width: 720, height: 400 } });
    const names = ['RTS', 'Horde', 'Crowd', 'Stress', 'Doors', 'Editor'];
    for (let i = 0; i < 12; i++) {
      const name = names[i % names.length];
      await page.getByRole('link', { name }).press('Enter');
      await soon(() => page.title()).toContain(name);
      await soon(() => page.workers().length).toBe(name === 'Doors' ? 1 : 0);
      if (i >= names.length) continue;
      expect(await page.locator('body').ariaSnapshot()).not.toMatch(
        /- (button|checkbox|radio|slider|combobox|status)(?!\w| ")/,
      );
    }
    expect(await page.locator('canvas').count()).toBe(1);
  });

  test('the wheel and the keys zoom, a drag pans, and Fit goes back', async () => {
    const page = await open('doors');
    const centre = async () => (await mouseOnMap(page)).pixelOf(38, 24)[0];
    const zoom = async () => (await mouseOnMap(page)).zoom;
    const fitted = { centre: await centre(), zoom: await zoom() };
    await (await mouseOnMap(page)).drag(5, 12, 25, 12);
    await soon(centre).toBeGreaterThan(fitted.centre + 10 * fitted.zoom);
    await page.mouse.wheel(0, -400);
    await soon(zoom).toBeGreaterThan(1.1 * fitted.zoom);
    await press(page, 'Fit');
    await soon(centre).toBeCloseTo(fitted.centre, 0);
    await page.locator('canvas').press('-');
    await soon(zoom).toBeCloseTo(fitted.zoom / 1.25, 1);
  });

  test('a paused demo stands still until it is stepped', async () => {
    const page = await open('doors');
    await press(page, 'Pause');
    const picture = async () => (await page.locator('canvas').screenshot()).toString('base64');
    let still = '';
    await soon(async () => {
      const before = still;
      still = await picture();
      return still === before;
    }).toBe(true);
    await press(page, 'Step');
    await soon(async () => (await picture()) === still).toBe(false);
  });

  test('one finger uses the tool, a long press is a right click, and two fingers zoom without painting', async () => {
    const page = await open('rts', { hasTouch: true });
    const mouse = await mouseOnMap(page);
    const session = await page.context().newCDPSession(page);
    /** Each stage is its time in seconds, then the x and y of each finger on the map. */
    async function touch(...stages: [number, ...[number, number][]][]) {
      const now = Date.now() / 1000;
      for (const [i, [seconds, ...fingers]] of stages.entries()) {
        const touchPoints = fingers.map((finger) => mouse.pixelOf(...finger)).map(([x, y], id) => ({ x, y, id }));
        const type = i === 0 ? 'touchStart' : fingers.length > 0 ? 'touchMove' : 'touchEnd';
        await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: now + seconds });
      }
    }
    await press(page, 'Pause');
    await touch([0, [1, 1]], [0.1, [35, 49]], [0.2]);
    await figure('Selected').toBe(50);
    await press(page, 'Hold');
    await figure('Holding').toBe(50);
    // The finger slips 8 pixels at once, and 20 once it has rested.
    const slipped = (pixels: number): [number, number] => [25 + pixels / mouse.zoom, 25];
    await touch([0, slipped(0)], [0.1, slipped(8)], [0.8, slipped(20)], [1]);
    await figure('Holding').toBe(0);
    await press(page, 'Hold');
    await figure('Holding').toBe(50);
    // One that rests and then moves draws a formation.
    await touch([0, [50, 10]], [0.8, [50, 20]], [0.9, [50, 30]], [1]);
    await figure('Holding').toBe(0);
    expect(await readNumber(page, 'Selected')).toBe(50);

    await choose(page, 'Wall');
    const edits = await readNumber(page, 'Edits');
    const spread = (gap: number) => [0, [36 - gap, 20], [36 + gap, 20]];
    await touch(spread(8), spread(12), spread(16), spread(24), [0]);
    await soon(async () => (await mouseOnMap(page)).zoom).toBeGreaterThan(1.3 * mouse.zoom);
    expect(await readNumber(page, 'Edits')).toBe(edits);
  });

  test('a phone on its side gives the map most of its height, and each demo starts at the top of its panel', async () => {
    const page = await open('editor', { viewport: { width: 667, height: 375 }, hasTouch: true });
    await soon(() => page.locator('canvas').evaluate((canvas) => canvas.clientHeight)).toBeGreaterThan(310);
    expect(await page.getByText('Click sets the goal').filter({ visible: true }).count()).toBe(1);
    const panel = page.locator('#panel');
    await panel.evaluate((element) => element.scrollTo(0, 200));
    expect(await panel.evaluate((element) => element.scrollTop)).toBe(200);
    await page.getByRole('link', { name: 'Doors' }).click();
    await soon(() => page.title()).toContain('Doors');
    expect(await panel.evaluate((element) => element.scrollTop)).toBe(0);
  });

  test('a browser with no WebGL is told so', async () => {
    const before = `
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind.includes('webgl') ? null : getContext.call(this, kind, options);
      };`;
    await open('doors', { before });
    await alert().toMatch(/need WebGL/);
    expect(visit.errors.splice(0)).toEqual([expect.stringContaining('need WebGL')]);
  });

  test('on a phone the canvas is sharp at any size, and a tap shuts a door', async () => {
    const page = await open('doors', { viewport: { width: 390, height: 600 }, deviceScaleFactor: 2, hasTouch: true });
    const sizes = () => page.locator('canvas').evaluate((canvas) => [canvas.clientWidth, canvas.width]);
    await soon(sizes).toEqual([390, 780]);
    await page.setViewportSize({ width: 420, height: 600 });
    await soon(sizes).toEqual([420, 840]);
    await page.touchscreen.tap(...(await mouseOnMap(page)).pixelOf(38, 11));
    await soon(() => page.getByRole('checkbox', { name: 'North door' }).isChecked()).toBe(false);
  });
});
