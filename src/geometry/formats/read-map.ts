// One door for every format, for tools that take whatever file they are given.
import type { NavMesh } from '../navmesh/mesh.js';
import type { FileSurface } from '../navmesh/surfaces/from-triangles.js';
import { checkObject, refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import { baseName, checkFileSource, findFile, requireFile } from './files.js';
import { type Fixture, parseFixture } from './fixture.js';
import { isGlb } from './gltf/container.js';
import { type GltfOptions, parseGltf } from './gltf/gltf.js';
import { get, isPresent, parseJson } from './json.js';
import { type LdtkOptions, type PlacedGrid, parseLdtk } from './ldtk.js';
import { decodeNavMesh } from './navmesh-file/decode.js';
import { startsWithMagic } from './navmesh-file/sections.js';
import { parseObj } from './obj.js';
import { asBytes, readText, type TextFile, withFileName } from './text.js';
import { parseGrid } from './text-grid.js';
import type { TiledOptions } from './tiled/selection.js';
import { parseTiled } from './tiled/tiled.js';
import { type EleFile, needsNodeFile, type PolyFile, parseEle, parsePoly } from './triangle/parse.js';

/** What a file holds, by its format. {@link buildMap} makes a mesh of it. */
export type MapFile =
  | { format: 'navmesh'; mesh: NavMesh }
  | ({ format: 'grid' | 'ldtk' } & PlacedGrid)
  | { format: 'fixture' | 'tiled'; polygons: Fixture }
  | { format: 'obj' | 'gltf'; surface: FileSurface }
  | { format: 'poly'; poly: PolyFile }
  | { format: 'ele'; elements: EleFile };

/** The options of each reader. Those of another format than the file's are ignored. */
export interface ReadMapOptions extends TiledOptions, LdtkOptions, GltfOptions {}

type TextFormat = Exclude<MapFile['format'], 'navmesh'>;

const EXTENSIONS: readonly (readonly [RegExp, TextFormat])[] = [
  [/\.map$/i, 'grid'],
  [/\.tm[xj]$/i, 'tiled'],
  [/\.ldtk$/i, 'ldtk'],
  [/\.obj$/i, 'obj'],
  [/\.gltf$/i, 'gltf'],
  [/\.(?:poly|node)$/i, 'poly'],
  [/\.ele$/i, 'ele'],
];

/**
 * Reads a map in any format that bitnav knows. The format is told from the name's extension, or failing that from the
 * content. A `.poly` or `.ele` finds its `.node` through `options.files`, as Tiled, LDtk and glTF find their files.
 *
 * @throws NavError `UNSUPPORTED` for an unknown format, and whatever its reader throws. Messages start with `name`.
 */
export function readMap(name: string, file: TextFile, options: ReadMapOptions = {}): MapFile {
  if (typeof name !== 'string') refuse('name', name, "the file's name");
  checkObject(options, 'options');
  checkFileSource(options.files);
  return withFileName(name, () => {
    const bytes = asBytes(file);
    if (/\.navmesh$/i.test(name) || (bytes && startsWithMagic(bytes))) {
      return { format: 'navmesh', mesh: decodeNavMesh(file as Uint8Array) };
    }
    if (/\.glb$/i.test(name) || isGlb(bytes)) return { format: 'gltf', surface: parseGltf(file, options) };
    const text = readText(file, 'file');
    const format = EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1] ?? guessFormat(name, text);
    return readAs(format, text, `${baseName(name).replace(/\.\w*$/, '')}.node`, options);
  });
}

function guessFormat(name: string, text: string): TextFormat {
  const start = text.trimStart().slice(0, 200);
  if (start.startsWith('{') || /\.json$/i.test(name)) return guessJsonFormat(text);
  if (start.startsWith('<')) return 'tiled';
  if (/^(?:type\s|[.#@OTWGS]+\s*(?:[\r\n]|$))/i.test(start)) return 'grid';
  const known = '.navmesh, .map, .json, .tmx, .tmj, .ldtk, .obj, .glb, .gltf, .poly, .node and .ele';
  throw new NavError('UNSUPPORTED', `Line 1: no known format starts with ${show(start)}; bitnav reads ${known}.`);
}

function guessJsonFormat(text: string): TextFormat {
  const root = parseJson(text);
  const has = (key: string) => isPresent(get(root, key));
  if (has('perimeters') || has('outer_polygon')) return 'fixture';
  if (has('tilewidth') || has('tilesets')) return 'tiled';
  if (has('defs') || has('layerInstances')) return 'ldtk';
  if (has('asset')) return 'gltf';
  if (has('holes') || get(root, 'version').value === 1) return 'fixture';
  throw new NavError(
    'UNSUPPORTED',
    'Line 1: this JSON is no map: it lacks the "perimeters" of a fixture, the "tilesets" of Tiled and the "defs" of LDtk.',
  );
}

function readAs(format: TextFormat, text: string, nodeName: string, options: ReadMapOptions): MapFile {
  switch (format) {
    case 'grid':
      return { format, grid: parseGrid(text), options: { cellSize: 1, origin: { x: 0, y: 0 } } };
    case 'ldtk':
      return { format, ...parseLdtk(text, options) };
    case 'fixture':
      return { format, polygons: parseFixture(text) };
    case 'tiled':
      return { format, polygons: parseTiled(text, options) };
    case 'obj':
      return { format, surface: parseObj(text) };
    case 'gltf':
      return { format, surface: parseGltf(text, options) };
    case 'poly':
      return { format, poly: parsePoly(text, needsNodeFile(text) ? findFile(options.files, nodeName) : undefined) };
    case 'ele':
      return { format, elements: parseEle(text, requireFile(options.files, nodeName, 'vertices in')) };
  }
}
