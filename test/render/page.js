// A debug view on a real renderer, for whichever version of PixiJS this is bundled with.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { autoDetectRenderer, Container, VERSION } from 'pixi.js';
import { addAgent, createGrid, navMeshFromGrid, withCrowd } from '../../src/index.js';
import { createDebugView } from '../../src/systems/render/index.js';

const SCALE = 10;
const AGENT_XS = [1, 3, 5];

async function createScene() {
  const renderer = await autoDetectRenderer({ width: 60, height: 20, preference: 'webgl' });
  const world = withCrowd(createWorld(), navMeshFromGrid(createGrid(6, 2)));
  const agents = AGENT_XS.map((x) => {
    const eid = addEntity(world);
    addAgent(world, eid, { x, y: 1, radius: 0.8, maxSpeed: 1 });
    return eid;
  });
  const view = createDebugView({ theme: { idle: 0xff0000, floor: 0x0000ff } });
  const stage = new Container({ scale: SCALE });
  stage.addChild(view.container);

  /** Draws a frame, and tells for each agent's place whether a disc is there. */
  const draw = () => {
    view.system(world);
    renderer.render(stage);
    const { gl } = renderer;
    const pixel = new Uint8Array(4);
    return AGENT_XS.map((x) => {
      gl.readPixels(SCALE * x, SCALE, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel[0] > 200;
    });
  };
  return { renderer, world, agents, view, draw };
}

async function removeAgents() {
  const { world, agents, draw } = await createScene();
  const frames = [draw()];
  for (const eid of agents.toReversed()) {
    removeEntity(world, eid);
    frames.push(draw());
  }
  return frames;
}

/** `moment` is when the view is destroyed: while the context is 'lost', once 'restored', or once 'redrawn'. */
async function destroyAfterLoss(moment) {
  const { renderer, view, draw } = await createScene();
  const extension = renderer.gl.getExtension('WEBGL_lose_context');
  const next = (type) =>
    new Promise((resolve) => renderer.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  draw();
  extension.loseContext();
  await next('webglcontextlost');
  if (moment !== 'lost') {
    extension.restoreContext();
    await next('webglcontextrestored');
  }
  if (moment === 'redrawn') draw();
  const batches = Object.values(view.layers).flatMap((layer) => layer.children);
  const buffers = batches.flatMap((batch) => batch.geometry?.buffers ?? []);
  view.destroy();
  return [view.container, ...batches, ...buffers].every((part) => part.destroyed);
}

window.scenes = { version: VERSION, removeAgents, destroyAfterLoss };
