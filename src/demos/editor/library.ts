// Files that the editor can open: the repository's test data, a folder, or whatever was dropped.
import { gridToPolygons, type TextFile } from 'bitnav';
import { buildMap, readMap } from 'bitnav/importers';
import { type Drawing, fromPolygons } from './drawing.js';

/** Path -> the function that reads it. */
export type Library = ReadonlyMap<string, () => Promise<TextFile>>;

/** Where several files arrive together, the earliest kind is the map, and the others serve it. */
const MAP_KINDS = [/\.(tmx|tmj|ldtk|map|obj|navmesh)$/i, /\.(poly|ele)$/i, /\.json$/i, /\.node$/i];
const COMPANION = /\.(tsx|tsj|tx|tj|json|ldtkl|node)$/i;

export function bundledLibrary(): Library {
  const files = import.meta.glob<string>('/testdata/**/*.{json,map,tmx,tmj,tsx,tsj,ldtk,obj,poly,node,ele}', {
    query: '?raw',
    import: 'default',
  });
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

export function mainMapIn(library: Library): string | undefined {
  const paths = [...library.keys()];
  return MAP_KINDS.flatMap((kind) => paths.filter((path) => kind.test(path))).at(0) ?? paths.at(0);
}

/** Rejects with a `NavError` that names the file and what is wrong in it. */
export async function readDrawing(library: Library, path: string): Promise<Drawing> {
  const file = (await library.get(path)?.()) ?? '';
  const map = readMap(path, file, { files: await companionsOf(library, path) });
  if ('polygons' in map) return fromPolygons(map.polygons);
  if ('grid' in map) return fromPolygons(gridToPolygons(map.grid, map.options));
  return { shapes: [], imported: buildMap(map) };
}

/** Tilesets and the like, by bare name. Of two with one name, the one beside the map wins. */
async function companionsOf(library: Library, mapPath: string): Promise<Map<string, TextFile>> {
  const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
  const companions = new Map<string, TextFile>();
  const readOne = async (path: string, read: () => Promise<TextFile>) => {
    const name = path.slice(folderOf(path).length);
    const file = await read();
    if (!companions.has(name) || folderOf(path) === folderOf(mapPath)) companions.set(name, file);
  };
  await Promise.all([...library].filter(([path]) => COMPANION.test(path)).map(([path, read]) => readOne(path, read)));
  return companions;
}
