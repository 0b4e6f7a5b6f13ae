// Checked access to a parsed document. A wrong field is reported with its line and path.
import { type JSONPath, type JSONVisitor, visit } from 'jsonc-parser';
import { isCoordinate, show } from '../primitives/checks.js';
import { NavError, type NavErrorCode } from '../primitives/errors.js';
import { lineAt, rejectFile } from './text.js';

/** A value in a document, and the way back to the document's root. */
export interface Field {
  readonly value: unknown;
  readonly parent: Field | null;
  readonly key: string | number;
  /** Where in its file a field is, for a message. */
  readonly describe: (field: Field) => string;
}

/** Words a place in a file. The file that the caller passed needs no name; those that it refers to do. */
export function describeLine(line: number, fileName: string | undefined): string {
  return fileName === undefined ? `Line ${line}` : `${fileName}, line ${line}`;
}

function pathOf(field: Field): JSONPath {
  const path = [];
  for (let step = field; step.parent; step = step.parent) path.unshift(step.key);
  return path;
}

/** `JSON.parse` keeps no positions, so once a read has failed, a slower parser goes over the text to find one. */
function revisit(text: string, visitor: JSONVisitor): void {
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (error) {
    // It recurses, and so gives up in a document that is nested thousands deep. What it saw until then stands.
    if (!(error instanceof RangeError)) throw error;
  }
}

/** Where the value at `path` starts; if it is missing, where the object that lacks it does. */
function offsetOfValue(text: string, path: JSONPath): number {
  let found = 0;
  const enter = (offset: number, here: JSONPath): void => {
    if (here.every((key, i) => key === path[i])) found = offset;
  };
  revisit(text, {
    onObjectBegin: (offset, _length, _line, _column, here) => enter(offset, here()),
    onArrayBegin: (offset, _length, _line, _column, here) => enter(offset, here()),
    onLiteralValue: (_value, offset, _length, _line, _column, here) => enter(offset, here()),
  });
  return found;
}

function offsetOfMistake(text: string): number {
  let first = text.length;
  revisit(text, { onError: (_code, offset) => (first = Math.min(first, offset)) });
  return first;
}

function describeInJson(text: string, field: Field, fileName: string | undefined): string {
  const line = describeLine(lineAt(text, offsetOfValue(text, pathOf(field))), fileName);
  const steps = pathOf(field).map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return `${line}: ${steps.join('').replace(/^\./, '') || 'the document'}`;
}

export function parseJson(text: string, fileName?: string): Field {
  if (text.trim() === '') rejectFile(describeLine(1, fileName), 'the file is empty');
  try {
    return { value: JSON.parse(text), parent: null, key: '', describe: (at) => describeInJson(text, at, fileName) };
  } catch {
    const offset = offsetOfMistake(text);
    const problem =
      offset < text.length
        ? `JSON cannot go on with ${show(text.slice(offset, offset + 12))}`
        : 'the JSON ends too soon';
    return rejectFile(describeLine(lineAt(text, offset), fileName), problem);
  }
}

/** Throws, worded as "where `problem`." */
export function failAt(field: Field, code: NavErrorCode, problem: string): never {
  throw new NavError(code, `${field.describe(field)} ${problem}.`);
}

export function rejectField(field: Field, wanted: string): never {
  const kind = typeof field.value === 'string' ? 'the text ' : '';
  return failAt(
    field,
    'INVALID_FILE',
    `is ${field.value === undefined ? 'missing' : kind + show(field.value)}; it must be ${wanted}`,
  );
}

export function isPresent({ value }: Field): boolean {
  return value !== undefined && value !== null;
}

function asRecord(field: Field): Record<string, unknown> {
  const { value } = field;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) rejectField(field, 'an object');
  return value as Record<string, unknown>;
}

/** The member `key` of an object, which may be absent. */
export function get(parent: Field, key: string): Field {
  const record = asRecord(parent);
  return { value: Object.hasOwn(record, key) ? record[key] : undefined, parent, key, describe: parent.describe };
}

/** An object's members; none if it is absent. */
export function membersOf(field: Field): Field[] {
  return isPresent(field) ? Object.keys(asRecord(field)).map((key) => get(field, key)) : [];
}

export function itemAt(parent: Field, key: number): Field {
  return { value: (parent.value as unknown[])[key], parent, key, describe: parent.describe };
}

export function asArray(field: Field): readonly unknown[] {
  if (!Array.isArray(field.value)) rejectField(field, 'an array');
  return field.value;
}

/** An array's items; none if it is absent. */
export function itemsOf(field: Field): Field[] {
  return isPresent(field) ? asArray(field).map((_, i) => itemAt(field, i)) : [];
}

export function asNumber(field: Field, fallback?: number): number {
  const value = field.value ?? fallback;
  if (!isCoordinate(value)) rejectField(field, 'a number within ±1e15');
  return value;
}

export function asInteger(field: Field, min: number, max: number, fallback?: number): number {
  const value = field.value ?? fallback;
  if (typeof value !== 'number' || !Number.isInteger(value) || value < min || value > max) {
    rejectField(field, `a whole number from ${min} to ${max}`);
  }
  return value;
}

export function asString(field: Field, fallback?: string): string {
  const value = field.value ?? fallback;
  if (typeof value !== 'string') rejectField(field, 'text');
  return value;
}

export function asPoint(field: Field): { x: number; y: number } {
  return { x: asNumber(get(field, 'x')), y: asNumber(get(field, 'y')) };
}
