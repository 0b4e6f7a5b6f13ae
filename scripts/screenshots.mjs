// Remakes docs/images/ from the real demos, in Chromium. Give demos' names to remake only those.
import { runnerImport } from 'vite';

const { serveSite, choose, press, mouseOnMap, readNumber } = (await runnerImport('./test/demos/site.ts')).module;

async function playFrames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function playUntil(page, label, least) {
  while ((await readNumber(page, label)) < least) await playFrames(page, 1);
}

/** What to do in each demo before its picture is taken. */
const POSES = {
  async stress(page) {
    await playFrames(page, 40);
  },
  async rts(page) {
    await press(page, 'Pause');
    const mouse = await mouseOnMap(page);
    await choose(page, 'Wall');
    await mouse.drag(37, 13, 37, 15);
    await mouse.click(37, 35);
    await mouse.drag(45, 31, 45, 35);
    await choose(page, 'Tower');
    await mouse.click(31, 41);
    await mouse.click(31, 31);
    await mouse.drag(31, 29, 27, 41, 'right');
    await press(page, 'Resume');
    await playUntil(page, 'Logs', 115);
    await press(page, 'Pause');
    await mouse.move(37, 37);
  },
  async horde(page) {
    await playUntil(page, 'Slain', 90);
    await page.locator('canvas').press('w');
    while (!(await page.getByRole('button', { name: 'Blast' }).isEnabled())) await playFrames(page, 1);
    await press(page, 'Pause');
    await press(page, 'Blast');
    // Steps that are asked for together run in one frame.
    await page.getByRole('button', { name: 'Step' }).evaluate((step) => {
      for (let tick = 0; tick < 14; tick++) step.click();
    });
  },
  crowd: (page) => playUntil(page, 'Goods delivered', 200),
  async doors(page) {
    const mouse = await mouseOnMap(page);
    await mouse.click(38, 11);
    await mouse.click(18, 24);
    await playUntil(page, 'Shut off', 6);
  },
  async editor() {},
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(POSES);
const unknown = names.find((name) => !Object.hasOwn(POSES, name));
if (unknown) throw new Error(`There is no demo "${unknown}"; the demos are ${Object.keys(POSES).join(', ')}.`);

const site = await serveSite();
try {
  for (const name of names) {
    const { page, errors } = await site.open(name, { viewport: { width: 1280, height: 800 } });
    await choose(page, '8×');
    await POSES[name](page);
    await choose(page, '1×');
    await playFrames(page, 5);
    if (errors.length > 0) throw new Error(errors.join('\n'));
    await page.screenshot({ path: `docs/images/${name}.png` });
    await page.context().close();
    console.log(`docs/images/${name}.png`);
  }
} finally {
  await site.close();
}
