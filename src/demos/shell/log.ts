import type { Control } from './controls.js';
import { element } from './dom.js';

const KEPT_LINES = 200;

export interface Log extends Control {
  write(line: string): void;
}

/** A scrolling list of lines. It follows the newest, unless the reader has scrolled back. */
export function createLog(name: string): Log {
  const list = element('div', { className: 'log', role: 'log', ariaLabel: name, ariaLive: 'off', tabIndex: 0 });
  const unshown: string[] = [];
  return {
    element: list,
    write: (line) => unshown.push(line),
    refresh() {
      if (unshown.length === 0) return;
      const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
      list.append(...unshown.splice(0).map((line) => element('div', {}, line)));
      while (list.children.length > KEPT_LINES) list.children[0].remove();
      if (isAtEnd) list.scrollTop = list.scrollHeight;
    },
  };
}
