// Files that the editor can open: the repository's test data, a folder, or whatever was dropped.
import { gridToPolygons, type TextFile } from 'bitnav';
import { type BuildMapOptions, buildMap, type ReadMapOptions, readMap } from 'bitnav/importers';
import { contentsOf } from './contents.js';
import { type Drawing, fromPolygons } from './drawing.js';

/** Path -> the function that reads it. */
export type Library = ReadonlyMap<string, () => Promise<TextFile>>;

/** A map's file, in memory, so that it can be read again with other options. */
export interface Source {
  readonly path: string;
  readonly file: TextFile;
  /** Tilesets and the like, by bare name. */
  readonly companions: ReadonlyMap<string, TextFile>;
}

export type ReadOptions = Omit<ReadMapOptions, 'files'> & Pick<BuildMapOptions, 'up'>;

/** Where several files arrive together, the earliest kind is the map, and the others serve it. */
const MAP_KINDS = [/\.(tmx|tmj|ldtk|map|obj|glb|gltf|navmesh)$/i, /\.(poly|ele)$/i, /\.json$/i, /\.node$/i];
const COMPANION = /\.(tsx|tsj|tx|tj|xml|json|ldtkl|node|bin|tiled-project)$/i;

export function bundledLibrary(): Library {
  const files = import.meta.glob<string>(
    ['/testdata/**/*.{json,map,tmx,tmj,tsx,tsj,ldtk,obj,poly,node,ele}', '!/testdata/saved/**'],
    { query: '?raw', import: 'default' },
  );
  return new Map(Object.entries(files).map(([path, read]) => [path.replace('/testdata/', ''), read]));
}

export function libraryOf(files: Iterable<File>): Library {
  const entry = (file: File) =>
    [file.webkitRelativePath || file.name, async () => new Uint8Array(await file.arrayBuffer())] as const;
  return new Map(Array.from(files, entry));
}

export function mapsIn(library: Library): string[] {
  return [...library.keys()].filter((path) => MAP_KINDS.some((kind) => kind.test(path))).sort();
}

/** Of files that arrive together, in any order, the one to open. */
export async function mainMapIn(library: Library): Promise<string> {
  const paths = [...library.keys()];
  const candidates = MAP_KINDS.flatMap((kind) => paths.filter((path) => kind.test(path)));
  for (const path of candidates) {
    // Only what is in a .json tells a map from a tileset.
    if (!/\.json$/i.test(path) || contentsOf(path, await readFile(library, path)).kind !== 'other') return path;
  }
  return candidates[0] ?? paths[0];
}

export async function loadSource(library: Library, path: string): Promise<Source> {
  const companions = new Map<string, TextFile>();
  // Of two with one name, the one beside the map wins.
  async function load(other: string): Promise<void> {
    const file = await readFile(library, other);
    if (!companions.has(nameOf(other)) || folderOf(other) === folderOf(path)) companions.set(nameOf(other), file);
  }
  await Promise.all([...library.keys()].filter((other) => COMPANION.test(other)).map(load));
  return { path, file: await readFile(library, path), companions };
}

/** Throws a `NavError` that says what is wrong in the file. */
export function readDrawing({ path, file, companions }: Source, options: ReadOptions = {}): Drawing {
  const project = [...companions].find(([name]) => /\.tiled-project$/i.test(name))?.[1];
  const map = readMap(path, file, { ...options, files: companions, project });
  if ('polygons' in map) return fromPolygons(map.polygons);
  if ('grid' in map) return fromPolygons(gridToPolygons(map.grid, map.options));
  return { shapes: [], imported: buildMap(map, { up: options.up }) };
}

export function nameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

async function readFile(library: Library, path: string): Promise<TextFile> {
  return (await library.get(path)?.()) ?? '';
}
