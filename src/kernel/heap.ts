// The mover's memory, and the kernel that works on it.
import { Address } from './constants.js';
import type { Kernel } from './exports.js';
import { createFallback } from './fallback.generated.js';
import { kernelHex } from './wasm.generated.js';

/** `'wasm'` is WebAssembly SIMD, and `'js'` the same source as JavaScript. They give the same bits. */
export type KernelName = 'wasm' | 'js';

/** The views are replaced when the memory grows, so keep none across a call that allocates. */
export interface Heap {
  readonly kernelName: KernelName;
  readonly kernel: Kernel;
  readonly memory: Pick<WebAssembly.Memory, 'buffer' | 'grow'>;
  bytes: Uint8Array;
  ints: Int32Array;
  floats: Float32Array;
  doubles: Float64Array;
  /** Bytes handed out so far. */
  used: number;
}

/** A stretch of memory for something that can outgrow it. */
export interface Region {
  at: number;
  size: number;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

/** Compiled on first use and shared by all worlds, which keeps the engine's optimised code. It holds no state. */
let compiled: WebAssembly.Module | undefined;

export function createHeap(wanted: KernelName): Heap {
  const loaded = (wanted === 'wasm' && loadWebAssembly()) || loadFallback();
  return { ...loaded, ...viewsOf(loaded.memory.buffer), used: Address.End };
}

function loadWebAssembly() {
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(kernelHex().match(/../g) ?? [], (byte) => parseInt(byte, 16)));
    const memory = new WebAssembly.Memory({ initial: 1 });
    const kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernel;
    return { kernelName: 'wasm' as const, kernel, memory };
  } catch {
    // No WebAssembly, no SIMD, or a content security policy that forbids it.
    return null;
  }
}

function loadFallback() {
  // The fallback adds `grow`.
  const memory = { buffer: new ArrayBuffer(PAGE_BYTES) } as Heap['memory'];
  return { kernelName: 'js' as const, kernel: createFallback({ env: { memory } }) as Kernel, memory };
}

function viewsOf(buffer: ArrayBuffer) {
  return {
    bytes: new Uint8Array(buffer),
    ints: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
  };
}

/** Zeroed memory for each size, in order, that starts on a cache line and has room for SIMD to read past its end. */
export function allocate<Name extends string>(heap: Heap, sizes: Record<Name, number>): Record<Name, number> {
  const addresses = { ...sizes };
  for (const name in sizes) {
    addresses[name] = heap.used;
    heap.used += (Math.ceil(sizes[name] / CACHE_LINE_BYTES) + 1) * CACHE_LINE_BYTES;
  }
  if (heap.used > heap.bytes.length) {
    heap.memory.grow(Math.ceil((heap.used - heap.bytes.length) / PAGE_BYTES));
    Object.assign(heap, viewsOf(heap.memory.buffer));
  }
  return addresses;
}

/** Moves a region, with its contents, if it is smaller than `size`. Returns its address. */
export function reserve(heap: Heap, region: Region, size: number): number {
  if (size <= region.size) return region.at;
  // Growing by half bounds the memory that is left behind.
  const grown = Math.max(size, Math.ceil(1.5 * region.size));
  const { at } = allocate(heap, { at: grown });
  heap.bytes.copyWithin(at, region.at, region.at + region.size);
  region.size = grown;
  region.at = at;
  return at;
}
