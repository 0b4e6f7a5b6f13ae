import { Particle, ParticleContainer, Texture } from 'pixi.js';
import type { Shell } from '../shell/demo.js';
import { createChangeCheck } from './changes.js';
import { centreOfCell, type TerrainWorld } from './terrain.js';

const TEXELS = 64;
const SHADES = [0xffffff, 0xd4e8d0, 0xb4d8c4, 0xe6f0c8, 0xc4dcd4];

/** Draws the trees again whenever the terrain has been edited. */
export function treeSystem<World extends TerrainWorld>(shell: Shell): (world: World) => World {
  const texture = createTreeTexture();
  const forest = shell.scenery.addChild(new ParticleContainer({ texture }));
  forest.once('destroyed', () => texture.source.unload());
  const look = { texture, anchorX: 0.5, anchorY: 0.5, scaleX: 1 / TEXELS, scaleY: 1 / TEXELS };
  const hasChanged = createChangeCheck();
  return (world) => {
    const { grid, trees, revision } = world.terrain;
    if (!hasChanged(revision)) return world;
    const shadeOf = (cell: number) => SHADES[(Math.imul(cell, 0x9e3779b1) >>> 20) % SHADES.length];
    forest.particleChildren = [...trees].map(
      (cell) => new Particle({ ...look, ...centreOfCell(grid, cell), tint: shadeOf(cell) }),
    );
    forest.update();
    return world;
  };
}

function createTreeTexture(): Texture {
  const canvas = new OffscreenCanvas(TEXELS, TEXELS);
  const context = canvas.getContext('2d');
  function paint(color: string, path: string): void {
    if (!context) return;
    context.fillStyle = color;
    context.fill(new Path2D(path));
  }
  paint('#12302c', 'M0 0H64V64H0Z');
  paint('#4cc184', 'M32 3 50 31H43L59 58H5L21 31H14Z');
  paint('#2e8f68', 'M32 3 50 31H43L59 58H32Z');
  return Texture.from({ resource: canvas, autoGenerateMipmaps: true }, true);
}
