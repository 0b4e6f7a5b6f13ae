// Maps refer to other files. A browser cannot open those, so the caller supplies them.
import { refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import { asBytes, readText, type TextFile } from './text.js';

/**
 * The files that a map refers to, by their path from the map's folder, such as `../tiles/dungeon.tsx`. A function
 * returns `undefined` for a file that does not exist. In a `Map` or an object, the bare file name will do as well.
 */
export type FileSource =
  ((path: string) => TextFile | null | undefined) | ReadonlyMap<string, TextFile> | Readonly<Record<string, TextFile>>;

export function checkFileSource(files: unknown): asserts files is FileSource | undefined {
  if (files === undefined || typeof files === 'function' || (typeof files === 'object' && files !== null)) return;
  refuse('options.files', files, 'a function, a Map or an object that gives a file for a path');
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The path of `reference`, which the file at `from` holds. */
export function resolvePath(from: string, reference: string): string {
  const isAbsolute = /^(?:[a-z]:)?[\\/]/i.test(reference);
  const folder = isAbsolute ? '' : from.slice(0, from.length - baseName(from).length);
  const steps: string[] = [];
  for (const step of (folder + reference).split(/[\\/]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

function lookUp(files: FileSource, path: string): unknown {
  if (typeof files === 'function') return files(path);
  const table = files instanceof Map ? files : new Map(Object.entries(files));
  return table.get(path) ?? table.get(baseName(path));
}

/** The text of a file that may not exist. */
export function findFile(files: FileSource | undefined, path: string): string | undefined {
  const file = files && lookUp(files, path);
  return file === undefined || file === null ? undefined : readText(file, `the file ${show(path)}`);
}

/** The text of a file that the map needs. `kind` says what it is, for the message. */
export function requireFile(files: FileSource | undefined, path: string, kind: string): string {
  return findFile(files, path) ?? reportMissing(files, path, kind);
}

/** Like `requireFile`, for a binary file. */
export function requireBytes(files: FileSource | undefined, path: string, kind: string): Uint8Array {
  const file = (files && lookUp(files, path)) ?? reportMissing(files, path, kind);
  return asBytes(file) ?? refuse(`the file ${show(path)}`, typeof file, 'bytes: a Uint8Array or an ArrayBuffer');
}

function reportMissing(files: FileSource | undefined, path: string, kind: string): never {
  const advice = files ? 'which was not found' : 'so pass it in options.files';
  throw new NavError('NOT_FOUND', `The map needs the ${kind} ${JSON.stringify(path.slice(0, 300))}, ${advice}.`);
}
