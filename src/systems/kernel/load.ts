import type { Bodies, Kernel } from '../../components/bodies.js';
import { Body, Setting } from '../../components/body-layout.js';
import type { KernelName } from '../../components/world.js';
import { KERNEL_HEX } from './binary.generated.js';
import { createNeighbourFinder } from './neighbours.js';
import { chooseVelocities, createScorer } from './scoring.js';

interface WasmKernel extends Kernel {
  attach(
    cellStarts: number,
    x: number,
    y: number,
    radius: number,
    deciders: number,
    ids: number,
    records: number,
  ): void;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
const WORKSPACE_BYTES = 512;
/** SIMD reads whole groups of four, up to three slots past the last. */
const OVERREAD = 3;

/** Compiled on first use and shared by all worlds, which keeps V8's optimised code. It holds no state. */
let compiled: WebAssembly.Module | undefined;

/** The number of hash keys for this many bodies: a power of two, two to four times as many. */
export function keyCountFor(bodyCount: number): number {
  return 1 << (32 - Math.clz32(Math.max(255, 2 * bodyCount)));
}

/** Lays out the dense arrays, and gives the WebAssembly kernel over them if it is wanted and allowed, else its twin. */
export function loadKernel(
  capacity: number,
  wanted: KernelName,
): { kernel: KernelName; loops: Kernel; bodies: Bodies } {
  const layout = layOut(capacity);
  const wasm = wanted === 'wasm' ? instantiate(layout) : null;
  if (wasm) return { kernel: 'wasm', loops: wasm.loops, bodies: viewBodies(wasm.buffer, layout, capacity) };
  const bodies = viewBodies(new ArrayBuffer(layout.end), layout, capacity);
  const scorer = createScorer(bodies);
  const loops: Kernel = {
    findNeighbours: createNeighbourFinder(bodies),
    chooseVelocities: (count) => chooseVelocities(scorer, count),
  };
  return { kernel: 'js', loops, bodies };
}

type Layout = ReturnType<typeof layOut>;

/** Byte offsets. The settings come first, at address 0, and then the kernel's workspace. */
function layOut(capacity: number) {
  let end = 4 * Setting.Count + WORKSPACE_BYTES;
  const take = (bytes: number) => {
    const start = end;
    end += Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    return start;
  };
  return {
    records: take(4 * Body.Words * capacity),
    deciders: take(4 * capacity),
    ids: take(4 * capacity),
    cellStarts: take(4 * (keyCountFor(capacity) + 1)),
    x: take(8 * (capacity + OVERREAD)),
    y: take(8 * (capacity + OVERREAD)),
    radius: take(4 * (capacity + OVERREAD)),
    end,
  };
}

function instantiate(layout: Layout): { loops: Kernel; buffer: ArrayBuffer } | null {
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(KERNEL_HEX.match(/../g) ?? [], (byte) => parseInt(byte, 16)));
    const pages = Math.ceil(layout.end / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const loops = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as WasmKernel;
    loops.attach(layout.cellStarts, layout.x, layout.y, layout.radius, layout.deciders, layout.ids, layout.records);
    return { loops, buffer: memory.buffer };
  } catch {
    // No WebAssembly, no SIMD, or a content security policy that forbids it.
    return null;
  }
}

function viewBodies(buffer: ArrayBuffer, layout: Layout, capacity: number): Bodies {
  return {
    count: 0,
    cellSize: NaN,
    rowStride: 0,
    keyMask: 0,
    cellStarts: new Int32Array(buffer, layout.cellStarts, keyCountFor(capacity) + 1),
    ids: new Int32Array(buffer, layout.ids, capacity),
    isDeciding: new Uint8Array(capacity),
    deciders: new Int32Array(buffer, layout.deciders, capacity),
    deciderCount: 0,
    slots: new Int32Array(capacity),
    x: new Float64Array(buffer, layout.x, capacity),
    y: new Float64Array(buffer, layout.y, capacity),
    radius: new Float32Array(buffer, layout.radius, capacity),
    floats: new Float32Array(buffer, layout.records, Body.Words * capacity),
    ints: new Int32Array(buffer, layout.records, Body.Words * capacity),
    settings: new Float32Array(buffer, 0, Setting.Count),
  };
}
