// An accessor is a list of numbers somewhere in a buffer.
import { isCoordinate } from '../../primitives/checks.js';
import { asInteger, type Field, failAt, get, isPresent, rejectField } from '../json.js';
import { MAX_INT } from '../text.js';
import { type Document, follow, readBuffer, viewOf } from './container.js';
import { refuseCompression } from './extensions.js';

interface ComponentType {
  readonly size: number;
  /** The value that stands for 1 in a normalized accessor; null for floats. */
  readonly max: number | null;
  readonly read: (view: DataView, offset: number) => number;
}

const COMPONENT_TYPES: Readonly<Record<number, ComponentType>> = {
  5120: { size: 1, max: 0x7f, read: (view, offset) => view.getInt8(offset) },
  5121: { size: 1, max: 0xff, read: (view, offset) => view.getUint8(offset) },
  5122: { size: 2, max: 0x7fff, read: (view, offset) => view.getInt16(offset, true) },
  5123: { size: 2, max: 0xffff, read: (view, offset) => view.getUint16(offset, true) },
  5125: { size: 4, max: 0xffffffff, read: (view, offset) => view.getUint32(offset, true) },
  5126: { size: 4, max: null, read: (view, offset) => view.getFloat32(offset, true) },
};

const WIDTHS = { SCALAR: 1, VEC3: 3 };

export function countOf(accessor: Field): number {
  return asInteger(get(accessor, 'count'), 0, MAX_INT);
}

/** The gap between the values that a quantized accessor can hold; 0 for floats. */
export function stepOf(accessor: Field): number {
  const { max } = componentTypeOf(accessor);
  return max === null ? 0 : get(accessor, 'normalized').value === true ? 1 / max : 1;
}

export function readAccessor(document: Document, accessor: Field, type: keyof typeof WIDTHS): Float64Array {
  if (get(accessor, 'type').value !== type) rejectField(get(accessor, 'type'), `"${type}"`);
  const width = WIDTHS[type];
  const count = countOf(accessor);
  const component = componentTypeOf(accessor);
  const sparse = get(accessor, 'sparse');
  const startsAsZeros = isPresent(sparse) && !isPresent(get(accessor, 'bufferView'));
  const values = startsAsZeros
    ? new Float64Array(width * count)
    : readView(document, accessor, component, count, width);
  if (isPresent(sparse)) {
    const changed = asInteger(get(sparse, 'count'), 0, count);
    const indices = get(sparse, 'indices');
    const changes = readView(document, get(sparse, 'values'), component, changed, width);
    readView(document, indices, componentTypeOf(indices), changed, 1).forEach((item, i) => {
      checkIndex(indices, item, count);
      values.set(changes.subarray(width * i, width * (i + 1)), width * item);
    });
  }
  const wild = values.find((value) => !isCoordinate(value));
  if (wild !== undefined) failAt(accessor, 'INVALID_FILE', `holds ${wild}; numbers must be within ±1e15`);
  const { max } = component;
  return max !== null && stepOf(accessor) < 1 ? values.map((value) => Math.max(-1, value / max)) : values;
}

export function checkIndex(owner: Field, index: number, count: number): void {
  if (Number.isInteger(index) && index >= 0 && index < count) return;
  failAt(owner, 'INVALID_FILE', `holds the index ${index}, but there are ${count} items to choose from`);
}

function componentTypeOf(owner: Field): ComponentType {
  const field = get(owner, 'componentType');
  const type = typeof field.value === 'number' ? COMPONENT_TYPES[field.value] : undefined;
  return type ?? rejectField(field, `one of ${Object.keys(COMPONENT_TYPES).join(', ')}`);
}

/** Reads `count` items of `width` numbers from the buffer view that `owner` names. */
function readView(document: Document, owner: Field, type: ComponentType, count: number, width: number): Float64Array {
  const bufferView = follow(document, 'bufferViews', get(owner, 'bufferView'));
  const buffer = follow(document, 'buffers', get(bufferView, 'buffer'));
  // Under meshopt, a view's own buffer is only a placeholder, unless the exporter kept a plain copy there.
  if (!isPresent(get(buffer, 'uri')) && buffer.key !== 0) refuseCompression(bufferView);
  const bytes = readBuffer(document, buffer);
  const start = asInteger(get(bufferView, 'byteOffset'), 0, MAX_INT, 0);
  const end = start + asInteger(get(bufferView, 'byteLength'), 0, MAX_INT);
  if (end > bytes.length) failAt(bufferView, 'INVALID_FILE', `ends at byte ${end} of a buffer of ${bytes.length}`);
  const itemSize = width * type.size;
  const stride = asInteger(get(bufferView, 'byteStride'), 0, 252, 0) || itemSize;
  if (stride < itemSize) rejectField(get(bufferView, 'byteStride'), `at least ${itemSize}`);
  const first = start + asInteger(get(owner, 'byteOffset'), 0, MAX_INT, 0);
  if (first + stride * (count - 1) + itemSize > end)
    failAt(owner, 'INVALID_FILE', 'runs past the end of its buffer view');

  const view = viewOf(bytes);
  const values = new Float64Array(width * count);
  for (let item = 0; item < count; item++) {
    for (let i = 0; i < width; i++) values[width * item + i] = type.read(view, first + stride * item + type.size * i);
  }
  return values;
}
