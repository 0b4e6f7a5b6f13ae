// Files in and out. The system's refusals become NavErrors, so that they print as one line.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { checkLimit } from '../geometry/formats/text.js';
import { NavError } from '../geometry/primitives/errors.js';

const MAX_FILE_BYTES = 0x7fffffff;

/** Runs a file operation. `action` completes "Cannot ...". */
export function onDisk<Result>(action: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (cause instanceof NavError || code === undefined) throw cause;
    const reason = /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
    throw new NavError(code === 'ENOENT' ? 'NOT_FOUND' : 'INVALID_FILE', `Cannot ${action}: ${reason}.`, { cause });
  }
}

function rejectKind(action: string, isFolder: boolean): never {
  throw new NavError('INVALID_FILE', `Cannot ${action}: it is ${isFolder ? 'a folder' : 'not a plain file'}.`);
}

/** A device or a pipe might never end, so only plain files are read. */
export function readFile(path: string): Uint8Array {
  return onDisk(`read ${path}`, () => {
    const stats = statSync(path);
    if (!stats.isFile()) rejectKind(`read ${path}`, stats.isDirectory());
    checkLimit(path, stats.size, MAX_FILE_BYTES, 'bytes');
    return readFileSync(path);
  });
}

/** Where a write to `path` should land. Throws if it cannot, or if that would destroy one of `inputs`. */
export function checkOutput(path: string, inputs: readonly string[]): string {
  return onDisk(`write ${path}`, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) rejectKind(`write ${path}`, stats.isDirectory());
    const target = stats ? realpathSync(path) : path;
    if (inputs.some((input) => realpathSync(input) === target)) {
      throw new NavError('INVALID_ARGUMENT', `${path} is an input and would be overwritten; choose another name.`);
    }
    accessSync(dirname(target), constants.W_OK);
    return target;
  });
}

/** Writes all files under other names and then renames them, so that nobody ever finds half of one. */
export function writeFiles(contents: Readonly<Record<string, string | Uint8Array>>, inputs: readonly string[]): void {
  const jobs = Object.entries(contents).map(([path, content]) => {
    const target = checkOutput(path, inputs);
    return { path, content, target, draft: join(dirname(target), `.bitnav-${randomUUID()}.tmp`) };
  });
  try {
    for (const { path, content, draft } of jobs)
      onDisk(`write ${path}`, () => writeFileSync(draft, content, { flush: true }));
    for (const { path, target, draft } of jobs) onDisk(`write ${path}`, () => renameSync(draft, target));
  } finally {
    for (const { draft } of jobs) rmSync(draft, { force: true });
  }
}
