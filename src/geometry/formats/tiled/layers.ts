// A map's layers, with groups flattened, and the tiles that they hold.
import { show } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import {
  asArray,
  asInteger,
  asNumber,
  asString,
  type Field,
  failAt,
  get,
  isPresent,
  itemAt,
  itemsOf,
  rejectField,
} from '../json.js';
import { checkLimit, MAX_INT } from '../text.js';
import { findDecompressor } from './decompress.js';
import { MAX_NESTING } from './tmx.js';

/** Twice a 4,096 x 4,096 map. */
const MAX_LAYER_TILES = 1 << 25;
const MAX_MAP_TILES = 1 << 27;

export interface Layer {
  readonly source: Field;
  readonly kind: 'tiles' | 'objects';
  /** The names of the groups that hold it, outermost first, then its own. */
  readonly path: readonly string[];
  /** The layer itself and those groups, whose properties it shares. */
  readonly lineage: readonly Field[];
  /** In pixels, the groups' offsets included. */
  readonly offset: Point;
  /** One for a finite map, one for each chunk of an infinite map, and none for objects. */
  readonly blocks: readonly Block[];
}

/** A rectangle of a tile layer, measured in tiles. */
export interface Block {
  readonly source: Field;
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

type Group = Pick<Layer, 'source' | 'path' | 'lineage' | 'offset'>;

export function readLayers(map: Field, isInfinite: boolean): Layer[] {
  const layers: Layer[] = [];
  asArray(get(map, 'layers'));
  collectLayers({ source: map, path: [], lineage: [], offset: { x: 0, y: 0 } }, isInfinite, layers);
  const tileCount = layers.flatMap(({ blocks }) => blocks).reduce((sum, { width, height }) => sum + width * height, 0);
  checkLimit('The map', tileCount, MAX_MAP_TILES, 'tiles in all layers');
  return layers;
}

function collectLayers(group: Group, isInfinite: boolean, layers: Layer[]): void {
  checkLimit('The map', group.path.length, MAX_NESTING, 'nested groups');
  for (const source of itemsOf(get(group.source, 'layers'))) {
    const layer: Group = {
      source,
      path: [...group.path, asString(get(source, 'name'), '')],
      lineage: [...group.lineage, source],
      offset: {
        x: group.offset.x + asNumber(get(source, 'offsetx'), 0),
        y: group.offset.y + asNumber(get(source, 'offsety'), 0),
      },
    };
    const type = get(source, 'type');
    if (type.value === 'group') collectLayers(layer, isInfinite, layers);
    else if (type.value === 'tilelayer')
      layers.push({ ...layer, kind: 'tiles', blocks: readBlocks(source, isInfinite) });
    else if (type.value === 'objectgroup') layers.push({ ...layer, kind: 'objects', blocks: [] });
    else if (type.value !== 'imagelayer') rejectField(type, 'tilelayer, objectgroup, imagelayer or group');
  }
}

function readBlocks(layer: Field, isInfinite: boolean): Block[] {
  const chunks = get(layer, 'chunks');
  if (isPresent(chunks)) return itemsOf(chunks).map(readBlock);
  const { value: data = '' } = get(layer, 'data');
  return isInfinite && String(data).trim() === '' ? [] : [readBlock(layer)];
}

function readBlock(source: Field): Block {
  const width = asInteger(get(source, 'width'), 0, MAX_INT);
  const height = asInteger(get(source, 'height'), 0, MAX_INT);
  if (Math.max(width, 1) * Math.max(height, 1) > MAX_LAYER_TILES) {
    failAt(source, 'LIMIT_EXCEEDED', `has ${width} x ${height} tiles, past the limit of ${MAX_LAYER_TILES}`);
  }
  const column = asInteger(get(source, 'x'), -MAX_INT, MAX_INT, 0);
  const row = asInteger(get(source, 'y'), -MAX_INT, MAX_INT, 0);
  return { source, column, row, width, height };
}

/** A block's global tile ids with their flip bits, row by row. 0 is an empty cell. */
export function readGids(layer: Layer, { source, width, height }: Block): Uint32Array {
  const data = get(source, 'data');
  const encoding = get(layer.source, 'encoding');
  if (encoding.value === 'base64') return decodeGids(data, get(layer.source, 'compression'), width * height);
  if (asString(encoding, 'csv') !== 'csv')
    failAt(encoding, 'UNSUPPORTED', `is ${show(encoding.value)}; use CSV or base64`);
  const values = asArray(data);
  if (values.length !== width * height) {
    failAt(data, 'INVALID_FILE', `holds ${values.length} tiles, but ${width} x ${height} needs ${width * height}`);
  }
  const gids = new Uint32Array(values.length);
  for (let i = 0; i < gids.length; i++) gids[i] = values[i] === 0 ? 0 : asInteger(itemAt(data, i), 0, 0xffffffff);
  return gids;
}

function decodeGids(data: Field, compression: Field, count: number): Uint32Array {
  const decompress = findDecompressor(asString(compression, ''));
  if (!decompress) failAt(compression, 'UNSUPPORTED', `is ${show(compression.value)}; use zlib, gzip, zstd or none`);
  const base64 = asString(data);
  let bytes: Uint8Array | null;
  try {
    bytes = decompress(decodeBase64(base64), 4 * count);
  } catch {
    bytes = null;
  }
  if (!bytes) failAt(data, 'INVALID_FILE', `is damaged: it does not unpack to the ${count} tiles that its size needs`);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const gids = new Uint32Array(bytes.buffer, bytes.byteOffset, count);
  for (let i = 0; i < count; i++) gids[i] = view.getUint32(4 * i, true);
  return gids;
}

function decodeBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
