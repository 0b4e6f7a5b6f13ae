// Tilesets and templates, each read when first needed: a map whose walls are whole layers needs no other file.

import { show } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { findLast } from '../../primitives/lists.js';
import type { Point } from '../../primitives/point.js';
import { type FileSource, requireFile, resolvePath } from '../files.js';
import { asInteger, asNumber, asString, type Field, failAt, get, isPresent, itemsOf, membersOf } from '../json.js';
import { MAX_INT } from '../text.js';
import { isometricLattice } from './lattice.js';
import { drawObject, mapShape, type ObjectFields, type Shape } from './shapes.js';
import { parseTiledFile } from './tmx.js';
import { type Classes, inherit, NO_TRAITS, readProperties, readTraits, type Traits } from './traits.js';

/** A global tile id, less its four flip bits. */
const ID_MASK = 0x0fffffff;

/** An object has one of these, or is a rectangle. So an instance's replaces its template's, whichever that is. */
const SHAPE_KEYS = ['gid', 'polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'];

export interface Tile {
  /** The tileset's own fields, which say how its tiles are placed. */
  readonly tileset: Field;
  readonly size: Point;
  /** Collision shapes, in pixels from the tile's top left. */
  readonly shapes: readonly Shape[];
  readonly traits: Traits;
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
  /** Its own and its template's, but not its tile's. */
  readonly traits: Traits;
  readonly palette: Palette;
}

export interface Library {
  readonly files: FileSource | undefined;
  readonly classes: Classes;
  readonly tilesets: Map<string, Tileset>;
  readonly templates: Map<string, { readonly object: Field; readonly palette: Palette }>;
}

function remember<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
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
  const plain: Tile = { tileset, size, shapes: [], traits: NO_TRAITS };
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
    const tile = tiles.get(id) ?? plain;
    tiles.set(id, { ...tile, traits: { ...tile.traits, properties: readProperties(properties) } });
  }
  return { tiles, plain };
}

function readTile(library: Library, tile: Field, plain: Tile, path: string): Tile {
  // In a collection of images, each tile has its own size, and may be a part of its image.
  const size = {
    x: asNumber(get(tile, 'width'), asNumber(get(tile, 'imagewidth'), plain.size.x)),
    y: asNumber(get(tile, 'height'), asNumber(get(tile, 'imageheight'), plain.size.y)),
  };
  const { tileset } = plain;
  const group = get(tile, 'objectgroup');
  const objects = isPresent(group) ? itemsOf(get(group, 'objects')) : [];
  const shapes = objects.flatMap((object) => drawOnTile(tileset, size, readObject(library, object, [], path).fields));
  return { tileset, size, shapes, traits: readTraits(tile) };
}

/** In a tileset with an isometric grid, collision shapes lie on one cell of it, at the bottom left of the image. */
function drawOnTile(tileset: Field, size: Point, object: ObjectFields): Shape[] {
  const grid = get(tileset, 'grid');
  if (!isPresent(grid) || get(grid, 'orientation').value !== 'isometric') return drawObject(object, (point) => point);
  const cellSize = { x: asInteger(get(grid, 'width'), 1, MAX_INT), y: asInteger(get(grid, 'height'), 1, MAX_INT) };
  const lower = ({ x, y }: Point) => ({ x, y: y + size.y - cellSize.y });
  return drawObject(object, isometricLattice(cellSize, 1).project).map((shape) => mapShape(shape, lower));
}

/** The tiles that have something of their own, in those tilesets that are to be had. */
export function listTiles(palette: Palette): Tile[] {
  const tilesets = palette.flatMap(({ load }) => {
    try {
      return [load()];
    } catch (error) {
      if (error instanceof NavError && error.code === 'NOT_FOUND') return [];
      throw error;
    }
  });
  return [...new Set(tilesets)].flatMap(({ tiles }) => [...tiles.values()]);
}

/** The tile for a global id, which `user` holds. */
export function findTile(palette: Palette, gid: number, user: Field): Tile {
  const id = gid & ID_MASK;
  const entry = findLast(palette, ({ firstGid }) => firstGid <= id);
  if (!entry) failAt(user, 'INVALID_FILE', `uses tile ${show(id)}, which is in no tileset`);
  const { tiles, plain } = entry.load();
  return tiles.get(id - entry.firstGid) ?? plain;
}

/** `palette` and `path` are those of the file that holds `object`. */
export function readObject(library: Library, object: Field, palette: Palette, path: string): MapObject {
  const reference = get(object, 'template');
  if (!isPresent(reference)) return { fields: (key) => get(object, key), traits: readTraits(object), palette };
  const templatePath = resolvePath(path, asString(reference));
  const template = remember(library.templates, templatePath, () => {
    const root = parseTiledFile(requireFile(library.files, templatePath, 'template'), templatePath);
    const entries = [get(root, 'tileset')].filter(isPresent);
    return { object: get(root, 'object'), palette: createPalette(library, entries, templatePath) };
  });
  const states = (key: string) => isPresent(get(object, key));
  const hasOwnShape = SHAPE_KEYS.some((key) => get(object, key).value);
  return {
    fields: (key) => get(states(key) || (hasOwnShape && SHAPE_KEYS.includes(key)) ? object : template.object, key),
    traits: inherit(readTraits(template.object), readTraits(object)),
    palette: states('gid') ? palette : template.palette,
  };
}
