// The site's one canvas, and its camera.
import type { Box } from 'bitnav';
import { Application, isWebGLSupported } from 'pixi.js';
import { Viewport } from 'pixi-viewport';
import { COLORS } from './colors.js';

export interface Stage {
  readonly app: Application;
  /** Its children are in the game's units. */
  readonly camera: Viewport;
  /** Shows all of `box`; with none, the last one again. */
  fit(box?: Box): void;
}

const MARGIN_PIXELS = 20;
const KEY_PAN_PIXELS = 60;
const KEY_ZOOM = 1.25;

export async function createStage(host: HTMLElement): Promise<Stage> {
  // PixiJS would fall back to a 2D canvas, on which meshes and particles stay blank.
  if (!isWebGLSupported()) throw new Error('They need WebGL, which this browser lacks or has switched off.');
  const app = new Application();
  await app.init({ background: COLORS.ink, antialias: true, autoDensity: true });
  host.append(Object.assign(app.canvas, { tabIndex: 0, ariaLabel: 'The map. Arrow keys pan; plus and minus zoom.' }));
  const { events } = app.renderer;
  const camera = new Viewport({ events, ticker: app.ticker, passiveWheel: false, disableOnContextMenu: true });
  app.stage.addChild(camera.drag({ wheel: false }).pinch().wheel({ trackpadPinch: true }));

  let subject: Box = { minX: 0, minY: 0, maxX: 1, maxY: 1 };
  let hasMoved = false;
  camera.on('moved', () => {
    hasMoved = true;
  });

  function fit(box = subject): void {
    subject = box;
    const zoomFor = (pixels: number, length: number) => Math.max(1, pixels - 2 * MARGIN_PIXELS) / (length || 1);
    const zoom = Math.min(
      zoomFor(camera.screenWidth, box.maxX - box.minX),
      zoomFor(camera.screenHeight, box.maxY - box.minY),
    );
    camera.clampZoom({ minScale: zoom / 4, maxScale: zoom * 80 });
    camera.setZoom(zoom).moveCenter((box.minX + box.maxX) / 2, (box.minY + box.maxY) / 2);
    hasMoved = false;
  }

  // Asked in every frame, as no event tells of a move to a screen of another density.
  function followHost(): void {
    const { clientWidth: width, clientHeight: height } = host;
    const isSameSize = width === camera.screenWidth && height === camera.screenHeight;
    if (isSameSize && devicePixelRatio === app.renderer.resolution) return;
    app.renderer.resize(width, height, devicePixelRatio);
    camera.resize(width, height);
    if (!hasMoved) fit();
  }

  followHost();
  app.ticker.add(followHost);
  app.canvas.addEventListener('keydown', (event) => steerCamera(camera, event));
  return { app, camera, fit };
}

function steerCamera(camera: Viewport, event: KeyboardEvent): void {
  const direction = (less: string[], more: string[]) =>
    Number(more.includes(event.key)) - Number(less.includes(event.key));
  const right = direction(['ArrowLeft'], ['ArrowRight']);
  const down = direction(['ArrowUp'], ['ArrowDown']);
  const closer = direction(['-'], ['+', '=']);
  if (event.ctrlKey || event.metaKey || event.altKey || !(right || down || closer)) return;
  event.preventDefault();
  camera.position.set(camera.x - right * KEY_PAN_PIXELS, camera.y - down * KEY_PAN_PIXELS);
  camera.setZoom(camera.scaled * KEY_ZOOM ** closer, true);
  camera.emit('moved', { viewport: camera, type: 'drag' });
}
