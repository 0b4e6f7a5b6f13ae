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
    const mouse = await mouseOnMap(page);
    await mouse.drag(40, 36, 40, 88);
    await choose(page, 'Harvest');
    for (const y of [22.5, 23.5]) await mouse.drag(5, y, 35, y);
    await playUntil(page, 'Edits', 20);
    await press(page, 'Pause');
    await choose(page, 'Select');
    await mouse.drag(0, 0, 70, 128);
    await mouse.click(20, 23, 'right');
    await press(page, 'Step');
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
