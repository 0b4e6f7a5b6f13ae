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

/** The build gives the kernel this limit, which shared memory must have. Addresses below it are positive. */
const MAX_PAGES = 32_768;
/** How the kernel's binary imports its memory. A last byte of 3 asks for a shared one. */
const MEMORY_IMPORT = '066d656d6f72790201';

/** Compiled on first use and shared by all worlds, which keeps the engine's optimised code. They hold no state. */
let compiled: WebAssembly.Module | undefined;
let compiledShared: WebAssembly.Module | undefined;

export function createHeap(wanted: KernelName): Heap {
  const { kernelName, kernel, memory } = (wanted === 'wasm' && loadWebAssembly()) || loadFallback();
  // Not by spreading, after which V8 gives each heap a shape of its own, and every row's accessors slow down.
  return Object.assign({ kernelName, kernel, memory, used: Address.End }, viewsOf(memory.buffer));
}

function compile(hex: string): WebAssembly.Module {
  return new WebAssembly.Module(Uint8Array.from(hex.match(/../g) ?? [], (byte) => parseInt(byte, 16)));
}

function instantiate(module: WebAssembly.Module, pages: number, shared: boolean) {
  const memory = new WebAssembly.Memory({ initial: pages, maximum: MAX_PAGES, shared });
  const kernel = Object.assign({}, new WebAssembly.Instance(module, { env: { memory } }).exports) as unknown as Kernel;
  return { kernelName: 'wasm' as const, kernel, memory };
}

function loadWebAssembly() {
  try {
    compiled ??= compile(kernelHex());
    return instantiate(compiled, 1, false);
  } catch {
    // No WebAssembly, no SIMD, or a content security policy that forbids it.
    return null;
  }
}

/**
 * Moves a WebAssembly heap to new, shared memory, and returns the module that works on it. Where there is none to be
 * had, it moves to plain memory and returns null.
 */
export function shareHeap(heap: Heap): WebAssembly.Module | null {
  const moveTo = (module: WebAssembly.Module, shared: boolean) => {
    const { kernel, memory } = instantiate(module, heap.bytes.length / PAGE_BYTES, shared);
    new Uint8Array(memory.buffer).set(heap.bytes.subarray(0, heap.used));
    Object.assign(heap.kernel, kernel);
    Object.assign(heap, { memory }, viewsOf(memory.buffer));
  };
  try {
    compiledShared ??= compile(kernelHex().replace(MEMORY_IMPORT, `${MEMORY_IMPORT.slice(0, -1)}3`));
    moveTo(compiledShared, true);
    return compiledShared;
  } catch {
    moveTo(compiled as WebAssembly.Module, false);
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
