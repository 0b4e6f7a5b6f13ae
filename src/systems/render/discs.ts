// Any number of coloured discs in one draw call.
import {
  BufferImageSource,
  type Container,
  type DestroyOptions,
  type IParticle,
  ParticleContainer,
  Texture,
} from 'pixi.js';
import type { Box } from '../../geometry/primitives/point.js';
import { freeDespiteLostContext } from './lost-context.js';

export interface Discs {
  readonly batch: ParticleContainer;
  count: number;
  originX: number;
  originY: number;
}

const TEXTURE_SIZE = 128;
/** In texels. The margin keeps the rim round in the small mipmaps. */
const DISC_RADIUS = 56;
const OPAQUE = 0xff000000;

class DiscBatch extends ParticleContainer {
  override destroy(options?: DestroyOptions): void {
    freeDespiteLostContext(() => super.destroy(options));
  }
}

/** With `hasHeading`, each disc bears a chevron that its particle's `rotation` turns. */
export function createDiscs(parent: Container, hasHeading: boolean): Discs {
  const texture = createDiscTexture(hasHeading);
  const dynamicProperties = { position: true, vertex: true, rotation: true, color: true };
  const batch = parent.addChild(new DiscBatch({ texture, dynamicProperties }));
  // PixiJS's shared particle shader keeps hold of its last texture, so this one is unloaded, not destroyed under it.
  batch.once('destroyed', () => texture.source.unload());
  return { batch, count: 0, originX: 0, originY: 0 };
}

export function beginDiscs(discs: Discs, { minX, minY }: Box): void {
  discs.count = 0;
  discs.originX = minX;
  discs.originY = minY;
}

export function addDisc(discs: Discs, x: number, y: number, radius: number, color: number): IParticle {
  const { batch } = discs;
  if (discs.count === batch.particleChildren.length) batch.addParticle(createParticle(batch.texture));
  const particle = batch.particleChildren[discs.count++];
  particle.x = x - discs.originX;
  particle.y = y - discs.originY;
  particle.scaleX = particle.scaleY = radius / DISC_RADIUS;
  // A particle's colour is 0xAABBGGRR.
  particle.color = OPAQUE | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
  return particle;
}

export function endDiscs({ batch, count, originX, originY }: Discs): void {
  batch.position.set(originX, originY);
  // Before PixiJS 8.10, `removeParticles` reads its arguments as `splice` does. These mean "to the end" either way.
  if (count < batch.particleChildren.length) batch.removeParticles(count, batch.particleChildren.length);
}

function createParticle(texture: Texture): IParticle {
  return { x: 0, y: 0, scaleX: 1, scaleY: 1, anchorX: 0.5, anchorY: 0.5, rotation: 0, color: 0, texture };
}

/** Computed, not drawn on a canvas, so that it needs neither the DOM nor a renderer. */
function createDiscTexture(hasHeading: boolean): Texture {
  const texels = new Uint8Array(4 * TEXTURE_SIZE * TEXTURE_SIZE);
  for (let texel = 0; texel < TEXTURE_SIZE * TEXTURE_SIZE; texel++) {
    const x = (texel % TEXTURE_SIZE) + 0.5 - TEXTURE_SIZE / 2;
    const y = Math.floor(texel / TEXTURE_SIZE) + 0.5 - TEXTURE_SIZE / 2;
    const alpha = 255 * coverage(DISC_RADIUS - Math.sqrt(x * x + y * y));
    const shade = hasHeading ? 1 - 0.7 * coverage(depthInChevron(x, y)) : 1;
    texels.fill(alpha * shade, 4 * texel, 4 * texel + 3);
    texels[4 * texel + 3] = alpha;
  }
  const source = new BufferImageSource({
    resource: texels,
    width: TEXTURE_SIZE,
    height: TEXTURE_SIZE,
    format: 'rgba8unorm',
    alphaMode: 'premultiplied-alpha',
    autoGenerateMipmaps: true,
  });
  return new Texture({ source });
}

/** In texels, and negative outside. The chevron points along x. */
function depthInChevron(x: number, y: number): number {
  const ahead = x + Math.abs(y);
  return Math.min(0.62 * DISC_RADIUS - ahead, ahead - 0.26 * DISC_RADIUS, 0.45 * DISC_RADIUS - Math.abs(y));
}

/** How much of a texel lies in a shape, given how deep inside it the texel's centre is. */
function coverage(depth: number): number {
  return Math.min(1, Math.max(0, depth + 0.5));
}
