// Small glTF files, written from typed arrays.
const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125 };

/** A floor of 4 by 2 at height 0, wound to face up. */
export const QUAD = [Float32Array.of(0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 0, 0), Uint16Array.of(0, 1, 2, 0, 2, 3)];

const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);

/** One mesh of the first array's positions and the second's indices. Every array gets a buffer view of its number. */
export function modelOf(arrays = QUAD, changes = {}) {
  const bodies = arrays.map((array) => padded(Buffer.from(array.buffer), 0));
  const bin = Buffer.concat(bodies);
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Floor', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: arrays[1] && 1 }] }],
    accessors: arrays.map((array, i) => ({
      bufferView: i,
      componentType: COMPONENT_TYPES[array.constructor.name] ?? 5126,
      count: i === 0 ? array.length / 3 : array.length,
      type: i === 0 ? 'VEC3' : 'SCALAR',
    })),
    bufferViews: arrays.map(({ byteLength }, i) => ({
      buffer: 0,
      byteOffset: Buffer.concat(bodies.slice(0, i)).length,
      byteLength,
    })),
    buffers: [{ byteLength: bin.length }],
    ...changes,
  };
  return { json, bin };
}

export function gltfOf({ json, bin }, uri = `data:application/octet-stream;base64,${bin.toString('base64')}`) {
  return JSON.stringify({ ...json, buffers: [{ byteLength: bin.length, uri }] }, null, 1);
}

export function glbOf({ json, bin }) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (type, body) => Buffer.concat([words(body.length), Buffer.from(type), body]);
  const chunks = Buffer.concat([chunk('JSON', padded(Buffer.from(JSON.stringify(json)), ' ')), chunk('BIN\0', bin)]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}
