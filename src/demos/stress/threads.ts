// The switch for threads. They run only while it is on.
import type { CrowdThreads } from 'bitnav';
import { createCrowdThreads } from 'bitnav/worker';
import { type Control, toggle } from '../shell/controls.js';
import type { Shell } from '../shell/demo.js';

/** Browsers count logical cores, and drawing needs some too. */
const THREAD_COUNT = Math.min(8, Math.max(2, navigator.hardwareConcurrency >> 1));

export function threadSwitch(shell: Shell, settings: { threads?: CrowdThreads }, changed: () => void): Control {
  shell.signal.addEventListener('abort', () => settings.threads?.dispose());
  return toggle(crossOriginIsolated ? 'Threads' : 'Threads (off: this page is not cross-origin isolated)', {
    get: () => settings.threads !== undefined,
    set(isOn) {
      if (!crossOriginIsolated) return shell.warn('Threads need the two headers that docs/threads.md gives.');
      settings.threads?.dispose();
      settings.threads = isOn ? createCrowdThreads(THREAD_COUNT) : undefined;
      changed();
    },
  });
}
