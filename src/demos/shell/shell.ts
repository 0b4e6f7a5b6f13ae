// Opens one demo on the stage: its panel, its layers and its loop.
import { createFixedStep, type FixedStep } from 'bitnav';
import { createDebugView, type DebugView } from 'bitnav/pixi';
import { Container, type Ticker, UPDATE_PRIORITY } from 'pixi.js';
import { createClock, MAX_TICKS_IN_FRAME, TICK_SECONDS } from './clock.js';
import { bind, button, type Control, columns, group, toggle } from './controls.js';
import type { Demo, Shell } from './demo.js';
import { byId, element, warn } from './dom.js';
import { watchKeys } from './keys.js';
import { watchPointer } from './pointer.js';
import type { Stage } from './stage.js';
import { noteTime } from './timing.js';

const REFRESH_MS = 125;

/** Gives the function that closes the demo. */
export function openDemo(stage: Stage, demo: Demo): () => void {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const view = createDebugView({ layers: demo.layers });
  const clock = createClock();
  const scene = stage.camera.addChild(new Container({ eventMode: 'none' }));
  const [ground, scenery, overlay] = [new Container(), new Container(), new Container()];
  scene.addChild(ground, view.container, overlay);
  view.container.addChildAt(scenery, view.container.getChildIndex(view.layers.corridors));

  const sections: Control[] = [intro(demo)];
  const actions: Control[] = [];
  let playFrame = (_seconds: number) => {};
  let heading: FixedStep['Heading'] | undefined;
  /** When the frame began, moved on by the length of each tick. */
  let drawingStart = 0;
  const shell: Shell = {
    view,
    ground,
    scenery,
    overlay,
    drawing: { times: [] },
    signal,
    run(world, { tick, frame }) {
      const tickApart = () => {
        const start = performance.now();
        tick(world);
        drawingStart += performance.now() - start;
      };
      shell.drawing.times.length = 0;
      const step = createFixedStep(world, { tick: tickApart, dt: TICK_SECONDS, maxTicks: MAX_TICKS_IN_FRAME });
      view.position = step.Position;
      view.inspected = null;
      heading = step.Heading;
      playFrame = (seconds) => {
        drawingStart = performance.now();
        step.advance(seconds);
        frame(world);
      };
    },
    fit: stage.fit,
    centre: () => stage.camera.center,
    centreOn: ({ x, y }) => stage.camera.moveCenter(x, y),
    pixels: (count) => count / stage.camera.scaled,
    placeOf: (eid) => ({ x: view.position?.x[eid] ?? NaN, y: view.position?.y[eid] ?? NaN }),
    onPointer: (tool) => watchPointer(stage, tool, signal),
    angleOf: (eid) => (heading ? Math.atan2(heading.y[eid], heading.x[eid]) : 0),
    onKeys: (keys) => watchKeys(keys, signal),
    overMap: (...controls) => actions.push(...controls),
    warn,
    section: (title, ...controls) => sections.push(group(element('section', {}, element('h2', {}, title)), controls)),
  };
  warn('');
  stage.app.canvas.addEventListener('pointerdown', () => warn(''), { signal });
  demo.start(shell);
  shell.section('Layers', layerToggles(view));
  byId('hint').textContent = demo.hint;
  mount(byId('panel'), sections, signal);
  mount(byId('actions'), actions, signal);
  mount(byId('toolbar'), [...clock.controls, button('Fit', () => stage.fit())], signal);

  const onFrame = ({ elapsedMS }: Ticker) => playFrame(clock.gameSeconds(elapsedMS / 1000));
  const onDrawn = () => noteTime(shell.drawing, performance.now() - drawingStart);
  // PixiJS renders at a priority between the two.
  stage.app.ticker.add(onFrame).add(onDrawn, undefined, UPDATE_PRIORITY.UTILITY);
  return () => {
    lifetime.abort();
    stage.app.ticker.remove(onFrame).remove(onDrawn);
    view.destroy();
    scene.destroy({ children: true });
  };
}

/** The hint shows here only where the screen is too low to have it under the map. */
function intro({ title, summary, hint }: Demo): Control {
  const lines = [element('h2', {}, title), element('p', {}, summary), element('p', { className: 'hint' }, hint)];
  return { element: element('section', { className: 'intro' }, ...lines) };
}

function layerToggles({ layers }: DebugView): Control {
  const toggles = Object.entries(layers).map(([name, layer]) =>
    toggle(name[0].toUpperCase() + name.slice(1), bind(layer, 'visible')),
  );
  return columns(84, toggles);
}

/** Shows controls, and keeps them fresh until `signal` aborts. */
function mount(parent: HTMLElement, controls: readonly Control[], signal: AbortSignal): void {
  parent.replaceChildren();
  parent.scrollTop = 0;
  const { refresh } = group(parent, controls);
  refresh();
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
}
