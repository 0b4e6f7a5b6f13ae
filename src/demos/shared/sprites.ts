// Draws thousands of pictures in one call, from one sheet.
import type { Point } from 'bitnav';
import { type Container, type IParticle, ParticleContainer, Rectangle, Texture } from 'pixi.js';
import { ART, type Picture } from './art.js';

export interface Sprites {
  readonly container: Container;
  /** Adds a picture whose body has this radius. The result may be changed until `show`. */
  add(picture: Picture, at: Point, radius: number, angle?: number, tint?: number, alpha?: number): IParticle;
  /** Shows what was added since the last call, and nothing else. */
  show(): void;
}

/** Texels for one unit of the art, and along one side of a picture. */
const DETAIL = 3;
const TEXELS = 64 * DETAIL;
const BODY_TEXELS = 16 * DETAIL;
const COLUMNS = 5;
const WHITE = 0xffffff;

let sheet: Record<Picture, Texture> | undefined;

/** With `moves`, the pictures are sent to the graphics card in every frame, and not only by `show`. */
export function createSprites(parent: Container, { moves = true, glows = false } = {}): Sprites {
  sheet ??= paintSheet();
  const textures = sheet;
  const dynamicProperties = { position: moves, rotation: moves, vertex: moves, uvs: moves, color: moves };
  const container = new ParticleContainer({
    texture: textures.disc,
    dynamicProperties,
    blendMode: glows ? 'add' : 'normal',
  });
  const particles = parent.addChild(container).particleChildren;
  let count = 0;
  return {
    container,
    add(picture, { x, y }, radius, angle = 0, tint = WHITE, alpha = 1) {
      particles[count] ??= {
        x,
        y,
        scaleX: 1,
        scaleY: 1,
        anchorX: 0.5,
        anchorY: 0.5,
        rotation: 0,
        color: 0,
        texture: textures.disc,
      };
      const particle = particles[count++];
      particle.texture = textures[picture];
      particle.x = x;
      particle.y = y;
      particle.scaleX = particle.scaleY = radius / BODY_TEXELS;
      particle.rotation = angle;
      // A particle's bytes are red, green, blue and alpha, from the lowest up.
      particle.color = ((255 * alpha) << 24) | ((tint & 0xff) << 16) | (tint & 0xff00) | (tint >> 16);
      return particle;
    },
    show() {
      particles.length = count;
      count = 0;
      container.update();
    },
  };
}

/** A straight line of some width. */
export function addLine(sprites: Sprites, from: Point, to: Point, width: number, tint: number, alpha = 1): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const middle = { x: from.x + dx / 2, y: from.y + dy / 2 };
  sprites.add('bar', middle, width / 2, Math.atan2(dy, dx), tint, alpha).scaleX *= Math.hypot(dx, dy) / width;
}

/** A bar centred on a point, of which `share` is filled. */
export function addGauge(sprites: Sprites, { x, y }: Point, length: number, share: number, tint: number): void {
  const left = { x: x - length / 2, y };
  addLine(sprites, left, { x: left.x + length, y }, 0.26, 0, 0.7);
  addLine(sprites, left, { x: left.x + length * Math.max(0, share), y }, 0.16, tint);
}

function paintSheet(): Record<Picture, Texture> {
  const pictures = Object.entries(ART);
  const canvas = new OffscreenCanvas(COLUMNS * TEXELS, Math.ceil(pictures.length / COLUMNS) * TEXELS);
  const frames = pictures.map(
    (_, i) => new Rectangle((i % COLUMNS) * TEXELS, Math.floor(i / COLUMNS) * TEXELS, TEXELS, TEXELS),
  );
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot draw on a 2D canvas.');
  context.lineCap = context.lineJoin = 'round';
  pictures.forEach(([, strokes], i) => {
    context.setTransform(DETAIL, 0, 0, DETAIL, frames[i].x + TEXELS / 2, frames[i].y + TEXELS / 2);
    for (const [color, path, width] of strokes) {
      context.fillStyle = context.strokeStyle = color;
      context.lineWidth = width ?? 1;
      if (width) context.stroke(new Path2D(path));
      else context.fill(new Path2D(path));
    }
  });
  const { source } = Texture.from({ resource: canvas, autoGenerateMipmaps: true }, true);
  const entries = pictures.map(([name], i) => [name, new Texture({ source, frame: frames[i] })]);
  const textures: Record<Picture, Texture> = Object.fromEntries(entries);
  // A bar is stretched from one texel, or a long, thin one would blur at its ends.
  const { x, y } = textures.bar.frame;
  const frame = new Rectangle(x + TEXELS / 2, y + TEXELS / 2, 1, 1);
  return {
    ...textures,
    bar: new Texture({ source, frame, orig: new Rectangle(0, 0, 2 * BODY_TEXELS, 2 * BODY_TEXELS) }),
  };
}
