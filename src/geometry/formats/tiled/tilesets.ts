// Tilesets and templates, each read when first needed: a map whose walls are whole layers needs no other file.
import { show } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { type FileSource, requireFile, resolvePath } from '../files.js';
import { asInteger, asNumber, asString, type Field, failAt, get, isPresent, itemsOf, membersOf } from '../json.js';
import { MAX_INT } from '../text.js';
import { type ObjectFields, placeShape, readOutline, type Shape } from './shapes.js';
import { parseTiledFile } from './tmx.js';

/** A global tile id, less its four flip bits. */
const ID_MASK = 0x0fffffff;

export interface Tile {
  /** The tileset's own fields, which say how its tiles are placed. */
  readonly tileset: Field;
  readonly size: Point;
  /** Collision shapes, in pixels from the tile's top left. */
  readonly shapes: readonly Shape[];
  /** Each custom property -> whether it is true. */
  readonly properties: ReadonlyMap<string, boolean>;
}

interface Tileset {
  /** Only the tiles that have something of their own. */
  readonly tiles: ReadonlyMap<number, Tile>;
  readonly plain: Tile;
}

/** The tilesets that one file's global ids refer to, by rising first id. */
export type Palette = readonly { readonly firstGid: number; readonly load: () => Tileset }[];

/** An object, completed from its template, and the palette that its `gid` refers to. */
export interface MapObject {
  readonly fields: ObjectFields;
  readonly palette: Palette;
}

export interface Library {
  readonly files: FileSource | undefined;
  readonly tilesets: Map<string, Tileset>;
  readonly templates: Map<string, { readonly object: Field; readonly palette: Palette }>;
}

function remember<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Reads a list of `{ name, value }`, or the plain object that Tiled wrote before 1.2. */
export function readProperties(properties: Field): Map<string, boolean> {
  const entries = Array.isArray(properties.value)
    ? itemsOf(properties).map((item) => [asString(get(item, 'name')), get(item, 'value').value] as const)
    : membersOf(properties).map(({ key, value }) => [String(key), value] as const);
  const isTrue = (value: unknown) => typeof value !== 'object' && /^(?:true|1)$/i.test(String(value));
  return new Map(entries.map(([name, value]) => [name, isTrue(value)]));
}

/** `entries` are the tileset entries of the file at `path`. */
export function createPalette(library: Library, entries: readonly Field[], path: string): Palette {
  const palette = entries.map((entry) => {
    let tileset: Tileset | undefined;
    const load = () => (tileset ??= loadTileset(library, entry, path));
    return { firstGid: asInteger(get(entry, 'firstgid'), 1, ID_MASK), load };
  });
  return palette.sort((a, b) => a.firstGid - b.firstGid);
}

function loadTileset(library: Library, entry: Field, holderPath: string): Tileset {
  const source = get(entry, 'source');
  if (!isPresent(source)) return readTileset(library, entry, holderPath);
  const path = resolvePath(holderPath, asString(source));
  return remember(library.tilesets, path, () => {
    return readTileset(library, parseTiledFile(requireFile(library.files, path, 'tileset'), path), path);
  });
}

function readTileset(library: Library, tileset: Field, path: string): Tileset {
  const size = { x: asNumber(get(tileset, 'tilewidth')), y: asNumber(get(tileset, 'tileheight')) };
  const plain: Tile = { tileset, size, shapes: [], properties: new Map() };
  const tiles = new Map<number, Tile>();
  // Before Tiled 1.2, tiles and their properties were two objects, keyed by id.
  const listed = get(tileset, 'tiles');
  const isList = Array.isArray(listed.value);
  for (const tile of isList ? itemsOf(listed) : membersOf(listed)) {
    const id = isList ? asInteger(get(tile, 'id'), 0, MAX_INT) : Number(tile.key);
    tiles.set(id, readTile(library, tile, plain, path));
  }
  for (const properties of membersOf(get(tileset, 'tileproperties'))) {
    const id = Number(properties.key);
    tiles.set(id, { ...(tiles.get(id) ?? plain), properties: readProperties(properties) });
  }
  return { tiles, plain };
}

function readTile(library: Library, tile: Field, plain: Tile, path: string): Tile {
  const group = get(tile, 'objectgroup');
  const shapes = (isPresent(group) ? itemsOf(get(group, 'objects')) : []).flatMap((object) => {
    const { fields } = readObject(library, object, [], path);
    const outline = readOutline(fields);
    return outline ? [placeShape(outline, fields)] : [];
  });
  // In a collection of images, each tile has its own size, and may be a part of its image.
  const size = {
    x: asNumber(get(tile, 'width'), asNumber(get(tile, 'imagewidth'), plain.size.x)),
    y: asNumber(get(tile, 'height'), asNumber(get(tile, 'imageheight'), plain.size.y)),
  };
  return { tileset: plain.tileset, size, shapes, properties: readProperties(get(tile, 'properties')) };
}

/** The tile for a global id, which `user` holds. */
export function findTile(palette: Palette, gid: number, user: Field): Tile {
  const id = gid & ID_MASK;
  const entry = palette.findLast(({ firstGid }) => firstGid <= id);
  if (!entry) failAt(user, 'INVALID_FILE', `uses tile ${show(id)}, which is in no tileset`);
  const { tiles, plain } = entry.load();
  return tiles.get(id - entry.firstGid) ?? plain;
}

/** `palette` and `path` are those of the file that holds `object`. */
export function readObject(library: Library, object: Field, palette: Palette, path: string): MapObject {
  const reference = get(object, 'template');
  if (!isPresent(reference)) return { fields: (key) => get(object, key), palette };
  const templatePath = resolvePath(path, asString(reference));
  const template = remember(library.templates, templatePath, () => {
    const root = parseTiledFile(requireFile(library.files, templatePath, 'template'), templatePath);
    const entries = [get(root, 'tileset')].filter(isPresent);
    return { object: get(root, 'object'), palette: createPalette(library, entries, templatePath) };
  });
  return {
    fields: (key) => (isPresent(get(object, key)) ? get(object, key) : get(template.object, key)),
    palette: isPresent(get(object, 'gid')) ? palette : template.palette,
  };
}
