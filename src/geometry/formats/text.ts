// What the readers of text files share: lines, numbers and the wording of errors.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isCoordinate, refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';

/** A text file: its text, or its bytes in UTF-8, or in UTF-16 with a byte-order mark. */
export type TextFile = string | Uint8Array | ArrayBuffer;

/** Engines cannot hold a string of much more than twice this length. */
const MAX_TEXT_LENGTH = 256 * 1024 * 1024;

/** The largest count or index that a file may state. */
export const MAX_INT = 0x7fffffff;

/** Throws `INVALID_FILE`, worded as "`where`: `problem`." */
export function rejectFile(where: string, problem: string): never {
  throw new NavError('INVALID_FILE', `${where}: ${problem}.`);
}

/** Throws `LIMIT_EXCEEDED` if there are more than `limit` of `things`. */
export function checkLimit(where: string, count: number, limit: number, things: string): void {
  if (count > limit)
    throw new NavError('LIMIT_EXCEEDED', `${where}: ${count} ${things} are past the limit of ${limit}.`);
}

/** A view of binary input, or null for anything else. */
export function asBytes(value: unknown): Uint8Array | null {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : null;
}

/** The file's text, less a byte-order mark at its start and the padding that some tools leave at its end. */
export function readText(file: unknown, name: string): string {
  const source = typeof file === 'string' ? file : asBytes(file);
  if (source === null) refuse(name, file, "a file's text or bytes");
  checkLimit(name, source.length, MAX_TEXT_LENGTH, 'bytes');
  const text = typeof source === 'string' ? source : legacyHookDecode(source);
  let start = 0;
  let end = text.length;
  while (text[start] === '\ufeff') start++;
  while (text[end - 1] === '\x1a' || text[end - 1] === '\0') end--;
  const content = text.slice(start, end);
  if (content.includes('\0')) {
    const line = lineAt(content, content.indexOf('\0'));
    rejectFile(
      `Line ${line}`,
      `${name} holds binary data; it must be text, in UTF-8 or in UTF-16 with a byte-order mark`,
    );
  }
  return content;
}

/** The line, counted from 1, of the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  let line = 1;
  for (let at = text.indexOf(lineEnd); at >= 0 && at < offset; at = text.indexOf(lineEnd, at + 1)) line++;
  return line;
}

/** Names for a message, cut short if there are many. */
export function listNames(names: Iterable<string>): string {
  const distinct = [...new Set(names)];
  if (distinct.length === 0) return 'none';
  return distinct.slice(0, 50).map(show).join(', ') + (distinct.length > 50 ? ', …' : '');
}

/** A line that holds something, trimmed. */
export interface Line {
  readonly text: string;
  /** Counted from 1, as editors do. */
  readonly number: number;
}

/** The lines that are not blank once all that follows `commentMark` is cut off. */
export function* readLines(text: string, commentMark?: string): Generator<Line, undefined> {
  const pattern = /([^\r\n]*)\r?\n?/y;
  for (let number = 1; pattern.lastIndex < text.length; number++) {
    const whole = (pattern.exec(text) as RegExpExecArray)[1];
    const comment = commentMark === undefined ? -1 : whole.indexOf(commentMark);
    const trimmed = (comment < 0 ? whole : whole.slice(0, comment)).trim();
    if (trimmed !== '') yield { text: trimmed, number };
  }
}

export function rejectLine(line: Line, problem: string): never {
  return rejectFile(`Line ${line.number}`, problem);
}

/** The number that `word` spells in decimal, or NaN. `Number` alone would take "", "0x10" and "Infinity". */
export function parseDecimal(word: string): number {
  return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(word) ? Number(word) : Number.NaN;
}

export function readCoordinate(line: Line, word: string | undefined, what: string): number {
  const value = parseDecimal(word ?? '');
  if (!isCoordinate(value)) rejectWord(line, word, what, 'a number within ±1e15, such as -1.5');
  return value;
}

export function readInteger(line: Line, word: string | undefined, what: string, min: number, max: number): number {
  const value = parseDecimal(word ?? '');
  if (!Number.isInteger(value) || value < min || value > max) {
    rejectWord(line, word, what, min === max ? `${min}` : `a whole number from ${min} to ${max}`);
  }
  return value;
}

function rejectWord(line: Line, word: string | undefined, what: string, wanted: string): never {
  return rejectLine(line, `${what} is ${word === undefined ? 'missing' : show(word)}; it must be ${wanted}`);
}

/** Runs `read`, and starts the message of any NavError with the name of the file that it is about. */
export function withFileName<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof NavError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}
