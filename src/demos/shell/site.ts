// The page round the demos: their links, and the address that picks one.
import { messageOf } from '../shared/errors.js';
import type { Demo } from './demo.js';
import { byId, element, warn } from './dom.js';
import { watchPointer } from './pointer.js';
import { openDemo } from './shell.js';
import { createStage, type Stage } from './stage.js';

/** Opens the demo that the address names, or else the first. */
export async function startSite(demos: readonly Demo[]): Promise<void> {
  const stage = await createStage(byId('stage'));
  const links = demos.map(({ name }) => element('a', { href: `#${name.toLowerCase()}` }, name));
  byId('demos').append(...links);
  showCoordinates(stage);

  let close = () => {};
  function followAddress(): void {
    const current = links.find((link) => link.hash === location.hash) ?? links[0];
    const demo = demos[links.indexOf(current)];
    for (const link of links) link.ariaCurrent = link === current ? 'page' : null;
    document.title = `${demo.name} · bitnav`;
    close();
    close = openDemo(stage, demo);
  }
  addEventListener('hashchange', followAddress);
  followAddress();
}

export function showFailure(error: unknown): void {
  warn(`The demos could not start. ${messageOf(error)}`);
  reportError(error);
}

function showCoordinates(stage: Stage): void {
  const readout = byId('stage').appendChild(element('span', { className: 'coordinates' }));
  const hover = ({ x, y }: { x: number; y: number }) => readout.replaceChildren(`${x.toFixed(2)}, ${y.toFixed(2)}`);
  watchPointer(stage, { hover }, new AbortController().signal);
}
