import type { CrowdWorld } from 'bitnav';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { sketchSystem } from '../shell/sketch.js';
import { growBox } from './points.js';

const RIM_PIXELS = 5;

/** Draws a plate under the mesh, so that whatever is not floor shows as solid. */
export function plateSystem<World extends CrowdWorld>(shell: Shell): (world: World) => World {
  const rim = () => shell.pixels(RIM_PIXELS);
  return sketchSystem<World>(
    shell,
    shell.ground,
    (pen, { crowd }) => pen.box(growBox(crowd.mesh.bounds, rim()), rim()).fill(COLORS.solid),
    ({ crowd }) => [crowd.mesh],
  );
}
