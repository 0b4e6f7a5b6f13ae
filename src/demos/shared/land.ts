// Draws a rectangle of cells: mottled ground, and what stands on it.
import type { CellRange } from 'bitnav';
import { BufferImageSource, type Container, Rectangle, Sprite, Texture } from 'pixi.js';
import { hashAt, noiseAt } from './random.js';
import type { Sprites } from './sprites.js';

export type Prop = 'tree' | 'rock' | 'wall';

/** Red, green and blue. */
const MOSS = [20, 42, 44];
const DUST = [27, 37, 49];
const LIGHT_SHADES = [0xffffff, 0xd4e0dc, 0xece8d0];
const DARK_SHADES = [0x8c9ca8, 0x788c98, 0xa0acb0];
const TUFTS_IN_CELL = 0.05;

/** It has one texel for each cell, and one more all round so that neighbours blend into each other. */
export function addGround(parent: Container, { x, y, width, height }: CellRange): Container {
  const texels = new Uint8Array(4 * (width + 2) * (height + 2)).fill(255);
  for (let i = 0; i < texels.length / 4; i++) {
    const column = x + (i % (width + 2));
    const row = y + Math.floor(i / (width + 2));
    const dustiness = Math.min(1, Math.max(0, 2.5 * noiseAt(column / 13, row / 13, 90) - 0.9));
    const light = 0.85 + 0.22 * noiseAt(column / 3, row / 3, 91) + 0.08 * hashAt(column, row, 92);
    for (let channel = 0; channel < 3; channel++) {
      texels[4 * i + channel] = light * (MOSS[channel] + dustiness * (DUST[channel] - MOSS[channel]));
    }
  }
  const source = new BufferImageSource({
    resource: texels,
    width: width + 2,
    height: height + 2,
    format: 'rgba8unorm',
  });
  const texture = new Texture({ source, frame: new Rectangle(1, 1, width, height) });
  const ground = parent.addChild(new Sprite({ texture, x, y }));
  return ground.once('destroyed', () => texture.destroy(true));
}

/** `propAt` takes a cell's index within the range. */
export function showProps(sprites: Sprites, range: CellRange, propAt: (cell: number) => Prop | null): void {
  // Some are lighter and drawn over the rest, so that a wood does not look like rows of tiles.
  for (const isOnTop of [false, true]) {
    for (let cell = 0; cell < range.width * range.height; cell++) {
      const column = range.x + (cell % range.width);
      const row = range.y + Math.floor(cell / range.width);
      const prop = propAt(cell);
      if (isOnTop === (prop !== 'wall' && hashAt(column, row, 96) < 0.45)) addProp(sprites, prop, column, row, isOnTop);
    }
  }
  sprites.show();
}

function addProp(sprites: Sprites, prop: Prop | null, column: number, row: number, isOnTop: boolean): void {
  const luck = (salt: number) => hashAt(column, row, salt);
  if (prop === 'wall') {
    sprites.add(prop, { x: column + 0.5, y: row + 0.5 }, 0.5);
    return;
  }
  const at = { x: column + 0.35 + 0.3 * luck(97), y: row + 0.35 + 0.3 * luck(98) };
  const shades = isOnTop ? LIGHT_SHADES : DARK_SHADES;
  if (prop) sprites.add(prop, at, 0.48 + 0.14 * luck(94), luck(95) - 0.5, shades[Math.floor(luck(93) * shades.length)]);
  else if (luck(93) < TUFTS_IN_CELL) sprites.add('tuft', at, 0.4);
}
