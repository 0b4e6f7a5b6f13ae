import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NavError, navMeshFromTriangles } from '../../src/geometry/index.js';
import { buildMap, parseGltf, parseObj, readMap } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { glbOf, gltfOf, modelOf, QUAD } from '../support/gltf-files.js';
import { floorArea } from '../support/mesh-validator.js';
import { describeWithShared, readData, readDataBytes } from '../support/shared.js';

const read = (changes, options) => parseGltf(glbOf(modelOf(QUAD, changes)), options);
const cornersOf = ({ positions, indices }) => [...indices].flatMap((i) => [...positions.subarray(3 * i, 3 * i + 3)]);
const near = (values) => values.map((value) => expect.closeTo(value, 5));
const QUAD_CORNERS = cornersOf({ positions: QUAD[0], indices: QUAD[1] });

/** The quad's file, after `edit` has changed its JSON. */
function edited(edit, arrays = QUAD) {
  const model = modelOf(arrays);
  edit(model.json);
  return glbOf(model);
}

describe('containers', () => {
  const model = modelOf();
  test.each([
    ['a.glb', glbOf(model)],
    ['download', new Uint8Array(glbOf(model)).buffer],
    ['odd-offset.GLB', Buffer.concat([Buffer.of(0), glbOf(model)]).subarray(1)],
    ['a.gltf', gltfOf(model)],
    ['a.json', Buffer.from(`\ufeff${gltfOf(model).replaceAll('\n', '\r\n')}`)],
    ['b.gltf', gltfOf(model, 'data/my%20floor.bin')],
    ['c.gltf', gltfOf(model, './100%.bin')],
  ])('%s holds the quad', (name, file) => {
    const map = readMap(name, file, { files: { 'my floor.bin': model.bin, '100%.bin': model.bin } });
    expect([map.format, cornersOf(map.surface), floorArea(buildMap(map))]).toEqual(['gltf', QUAD_CORNERS, 8]);
  });

  test('a missing buffer, and bytes that were read as text, are named', () => {
    expectNavError(() => parseGltf(gltfOf(model, 'a.bin')), 'NOT_FOUND', 'the buffer "a.bin"');
    expectNavError(() => parseGltf(gltfOf(model, 'a.bin'), { files: { 'a.bin': '' } }), 'INVALID_ARGUMENT', 'bytes');
    expectNavError(() => parseGltf(glbOf(model).toString()), 'INVALID_ARGUMENT', 'pass its bytes');
    expectNavError(() => parseGltf(gltfOf(model, 'data:;base64,!')), 'INVALID_FILE', 'buffers[0].uri is not sound');
  });

  test('a file that is cut short is refused, and one with a wrong byte is read or refused', () => {
    const glb = glbOf(model);
    for (let size = 0; size < glb.length; size++) expect(() => parseGltf(glb.subarray(0, size))).toThrow(NavError);
    const property = fc.property(fc.noBias(fc.nat(glb.length - 1)), fc.nat(255), (at, byte) => {
      try {
        navMeshFromTriangles(parseGltf(Uint8Array.from(glb).with(at, byte)));
      } catch (error) {
        expect(error).toBeInstanceOf(NavError);
      }
    });
    fc.assert(property, { numRuns: 2000 });
  });
});

describe('nodes', () => {
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

  test('a node scales, then turns, then moves, inside its parent; a matrix does the same', () => {
    const parent = { translation: [100, 0, 0], scale: [1, 3, 1], children: [1] };
    const parts = { scale: [2, 1, 1], rotation: quarterTurn, translation: [0, 5, 1] };
    const matrix = [0, 0, -2, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 5, 1, 1];
    for (const own of [parts, { matrix }]) {
      const { positions } = read({ nodes: [parent, { mesh: 0, ...own }] });
      expect([...positions]).toEqual(near([100, 15, 1, 102, 15, 1, 102, 15, -7, 100, 15, -7]));
    }
  });

  test('a third of a turn about the diagonal takes x to y, y to z and z to x', () => {
    const model = modelOf([Float32Array.of(1, 0, 0, 0, 2, 0, 0, 0, 3)], {
      nodes: [{ mesh: 0, rotation: [0.5, 0.5, 0.5, 0.5] }],
    });
    expect([...parseGltf(glbOf(model)).positions]).toEqual(near([0, 1, 0, 0, 0, 2, 3, 0, 0]));
  });

  test('a mirrored mesh still faces up', () => {
    expect([...read({ nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }).indices]).toEqual([0, 2, 1, 0, 3, 2]);
  });

  const level = {
    scene: 1,
    scenes: [{ nodes: [4] }, { nodes: [0] }],
    nodes: [
      { name: 'Level', translation: [10, 0, 0], mesh: 0, children: [1] },
      { name: 'Nav', translation: [4, 0, 0], children: [2, 3] },
      { mesh: 0 },
      { mesh: 0, translation: [4, 0, 0] },
      { name: 'Spare', mesh: 0 },
    ],
  };
  test.each([
    [undefined, 10, 22],
    ['Nav', 14, 22],
    ['Spare', 0, 4],
  ])('node %s reaches from x = %d to %d', (node, minX, maxX) => {
    expect(navMeshFromTriangles(read(level, { node }))).toMatchObject({ regionCount: 1, bounds: { minX, maxX } });
  });

  test('a wrong name lists the right ones', () => {
    expectNavError(() => read(level, { node: 'nav' }), 'NOT_FOUND', '"Level", "Nav", "Spare"');
  });

  test('with no scene every node is read, however deep', () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => ({ children: [i + 1], translation: [1, 0, 0] }));
    expect(read({ scenes: undefined, nodes: [...chain, { mesh: 0 }] }).positions[0]).toBe(20_000);
  });

  test('pieces that are placed one by one, far out, in float32, are one floor', () => {
    for (let angle = 0.1; angle < 6.3; angle += 0.1) {
      const nodes = [0, 4, 8].map((along, i) => ({
        mesh: 0,
        rotation: [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)].map(Math.fround),
        translation: [
          5000 + along * Math.cos(angle) + 0.5 * i * Math.sin(angle),
          0,
          5000 - along * Math.sin(angle) + 0.5 * i * Math.cos(angle),
        ].map(Math.fround),
      }));
      expect(navMeshFromTriangles(read({ scenes: undefined, nodes })).regionCount).toBe(1);
    }
  });
});

describe('accessors', () => {
  const primitiveOf = (json) => json.meshes[0].primitives[0];

  test.each([Uint8Array, Uint32Array])('indices may be a %o', (Type) => {
    expect(cornersOf(parseGltf(glbOf(modelOf([QUAD[0], Type.from(QUAD[1])]))))).toEqual(QUAD_CORNERS);
  });

  test.each([
    [5, [0, 1, 3, 2], [0, 1, 3, 1, 2, 3]],
    [6, [0, 1, 2, 3], [0, 1, 2, 0, 2, 3]],
  ])('mode %d is cut into triangles of one winding', (mode, corners, expected) => {
    const file = edited((json) => Object.assign(primitiveOf(json), { mode }), [QUAD[0], Uint8Array.from(corners)]);
    expect([...parseGltf(file).indices]).toEqual(expected);
  });

  test('lines are skipped', () => {
    const file = edited((json) => json.meshes[0].primitives.unshift({ ...primitiveOf(json), mode: 1 }));
    expect(cornersOf(parseGltf(file))).toEqual(QUAD_CORNERS);
  });

  test('positions may be interleaved and quantized', () => {
    const packed = Int16Array.of(9, 0, 0, 0, 9, -32768, 0, 0, 9, 0, 0, 32767);
    const file = edited(
      (json) => {
        json.extensionsRequired = ['KHR_mesh_quantization', 'KHR_texture_basisu'];
        json.bufferViews[0].byteStride = 8;
        Object.assign(json.accessors[0], { byteOffset: 2, count: 3, normalized: true });
      },
      [packed],
    );
    expect([...parseGltf(file).positions]).toEqual([0, 0, 0, -1, 0, 0, 0, 0, 1]);
  });

  test('a sparse accessor replaces some of its items', () => {
    const sparse = { count: 1, indices: { bufferView: 2, componentType: 5121 }, values: { bufferView: 3 } };
    const arrays = [...QUAD, Uint8Array.of(2), Float32Array.of(7, 8, 9)];
    const { positions } = parseGltf(edited((json) => Object.assign(json.accessors[0], { sparse }), arrays));
    expect([...positions]).toEqual([0, 0, 0, 0, 0, 2, 7, 8, 9, 4, 0, 0]);
  });

  test('a compressed file that keeps a plain copy is read', () => {
    const extensions = { KHR_draco_mesh_compression: { bufferView: 0 } };
    expect(cornersOf(parseGltf(edited((json) => Object.assign(primitiveOf(json), { extensions }))))).toEqual(
      QUAD_CORNERS,
    );
  });

  const set = (pick, changes) => (json) => Object.assign(pick(json), changes);
  const root = (changes) => set((json) => json, changes);
  const positions = (changes) => set((json) => json.accessors[0], changes);
  test.each([
    ['UNSUPPORTED', 'Draco', root({ extensionsRequired: ['KHR_draco_mesh_compression'] })],
    ['UNSUPPORTED', 'meshopt', root({ extensionsRequired: ['KHR_mesh_quantization', 'EXT_meshopt_compression'] })],
    [
      'UNSUPPORTED',
      'primitives[0].extensions.KHR_draco_mesh_compression asks for Draco',
      (json) => {
        json.accessors[0].bufferView = undefined;
        primitiveOf(json).extensions = { KHR_draco_mesh_compression: {} };
      },
    ],
    [
      'UNSUPPORTED',
      'bufferViews[0].extensions.KHR_meshopt_compression asks for meshopt',
      (json) => {
        json.buffers.push({ byteLength: 48 });
        Object.assign(json.bufferViews[0], { buffer: 1, extensions: { KHR_meshopt_compression: {} } });
      },
    ],
    ['UNSUPPORTED', '"ACME_voxels"', root({ extensionsRequired: ['ACME_voxels'] })],
    ['UNSUPPORTED', 'export glTF 2.0', root({ asset: { version: '1.0' } })],
    ['UNSUPPORTED', 'GPU instances', root({ nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: {} } }] })],
    ['INVALID_FILE', 'nodes[0] has two parents, or is its own ancestor', root({ nodes: [{ children: [0] }] })],
    ['INVALID_FILE', 'nodes[0].mesh is 3', root({ nodes: [{ mesh: 3 }] })],
    ['INVALID_FILE', 'no triangles', root({ nodes: [{}] })],
    ['INVALID_FILE', 'accessors[1] holds the index 3', positions({ count: 3 })],
    ['INVALID_FILE', 'accessors[0] runs past the end', positions({ count: 5 })],
    ['INVALID_FILE', 'accessors[0].type', positions({ type: 'VEC2' })],
    ['LIMIT_EXCEEDED', 'vertices', positions({ count: 2e9 })],
  ])('%s: %s', (code, cause, edit) => expectNavError(() => parseGltf(edited(edit)), code, cause));

  test('a coordinate that is no number is refused', () => {
    expectNavError(() => parseGltf(glbOf(modelOf([QUAD[0].with(4, NaN), QUAD[1]]))), 'INVALID_FILE', 'holds NaN');
  });
});

describeWithShared('files from exporters', () => {
  test('a level is the same as its OBJ', () => {
    const glb = parseGltf(readDataBytes('navmesh3d/level.nav.glb'));
    expect(cornersOf(glb)).toEqual(near(cornersOf(parseObj(readData('navmesh3d/level.nav.obj')))));
  });
});
