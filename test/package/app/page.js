import { createGrid, paintCells } from 'bitnav/geometry';
import { buildMap, readMap } from 'bitnav/importers';
import { createNavWorker } from 'bitnav/worker';
import { play, untilIdle } from './game.js';
import { playThrong } from './throng.js';

async function burst(options) {
  const worker = createNavWorker(options);
  const grid = createGrid(50, 40);
  for (let i = 0; i < 1000; i++) {
    paintCells(grid, { x: i % 50, y: i / 50 });
    worker.submit({ grid });
  }
  await untilIdle(worker);
  const { mesh, generation } = worker.pollSwap();
  const report = { ...worker.stats(), sameThread: worker.sameThread, generation, bounds: mesh.bounds };
  worker.dispose();
  return report;
}

/** The game's own workers, the first of which throws. */
function burstWithCrash() {
  const workers = [
    new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' }),
    new Worker(new URL('./broken-worker.js', import.meta.url), { type: 'module' }),
  ];
  return burst({ worker: () => workers.pop() });
}

/** Draws in the readers' dependencies, which each bundler must be able to load. */
function readLevel() {
  const bytes = new TextEncoder().encode('{ "perimeters": [[{"x":0,"y":0}, {"x":1,"y":0}, {"x":0,"y":1}]] }');
  return buildMap(readMap('level.json', bytes)).triangleCount;
}

window.game = { play, playThrong, burst, burstWithCrash, readLevel };
