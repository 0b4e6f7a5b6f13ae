import { createNavWorker } from 'bitnav/worker';
import { onTestFinished } from 'vitest';

/** Builds at the next poll, so that a run is the same every time. */
export function testWorker() {
  const worker = createNavWorker({ sameThread: true });
  onTestFinished(() => worker.dispose());
  return worker;
}

export function play(world, tick, seconds: number): void {
  world.crowd.dt = 1 / 60;
  for (let i = 0; i < 60 * seconds; i++) tick(world);
}
