// What a command is, and how its words are read.
import { parseArgs } from 'node:util';
import { parseDecimal } from '../geometry/formats/text.js';
import { isCoordinate, refuse, show } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { formatTable } from './print.js';

export const enum Exit {
  Success = 0,
  /** A file could not be read, built or written. */
  Failure = 1,
  /** The command line itself is wrong. */
  Usage = 2,
}

export interface Option {
  readonly help: string;
  /** What the help calls the option's value. A flag has none. */
  readonly value?: string;
  readonly short?: string;
}

export type Options = Readonly<Record<string, Option>>;

export interface Command {
  readonly name: string;
  readonly summary: string;
  /** What the help calls the one file that the command takes, if it takes one. */
  readonly operand?: string;
  /** The options that must be given. */
  readonly required?: readonly string[];
  readonly options: Options;
  readonly run: (args: Arguments) => Exit | Promise<Exit>;
}

export interface Arguments {
  readonly operand: string;
  /** Option -> each value that it was given. A flag's is empty text. */
  readonly values: ReadonlyMap<string, readonly string[]>;
}

export function rejectUsage(message: string): never {
  throw new NavError('INVALID_ARGUMENT', message);
}

export function describeCommand({ name, summary, operand, required = [], options }: Command): string {
  const spell = (key: string) => `--${key} ${options[key].value ?? ''}`.trim();
  const usage = ['bitnav', name, operand, ...required.map(spell), '[options]'].filter(Boolean).join(' ');
  const rows = Object.entries(options).map(([key, { short, help }]) => [
    `  ${short ? `-${short},` : '   '} ${spell(key)}`,
    help,
  ]);
  return `Usage: ${usage}\n\n${summary}\n\n${formatTable([...rows, ['  -h, --help', 'Show this help']])}`;
}

export function parseArguments(command: Command, words: readonly string[]): Arguments {
  const declared = Object.entries(command.options).map(([key, { value, short }]) => {
    return [key, { type: value ? 'string' : 'boolean', ...(short && { short }) }] as const;
  });
  // The strict mode would refuse a negative coordinate, so the checks are made here.
  const { tokens, positionals } = parseArgs({
    args: [...words],
    options: Object.fromEntries(declared),
    strict: false,
    tokens: true,
  });
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(command.options, name)) rejectUsage(`There is no option ${show(rawName)}.`);
    const wanted = command.options[name].value;
    if (wanted && (!value || value.startsWith('--'))) rejectUsage(`${rawName} needs a value: ${wanted}.`);
    if (!wanted && value !== undefined) rejectUsage(`${rawName} takes no value.`);
    values.set(name, [...(values.get(name) ?? []), value ?? '']);
  }
  const surplus = positionals[command.operand ? 1 : 0];
  if (surplus !== undefined) rejectUsage(`${show(surplus)} is one argument too many.`);
  if (command.operand && positionals.length === 0) rejectUsage(`${command.operand} is missing.`);
  for (const name of command.required ?? []) if (!values.has(name)) rejectUsage(`--${name} is missing.`);
  return { operand: positionals[0] ?? '', values };
}

/** The last value of an option. */
export function textOption({ values }: Arguments, name: string): string | undefined {
  return values.get(name)?.at(-1);
}

/** `check` is one of the library's own, such as `checkPositive`. */
export function numberOption(
  args: Arguments,
  name: string,
  check: (value: unknown, name: string) => void,
): number | undefined {
  const word = textOption(args, name);
  if (word === undefined) return undefined;
  const value = parseDecimal(word);
  check(Number.isNaN(value) ? word : value, `--${name}`);
  return value;
}

export function pointOption(args: Arguments, name: string): Point {
  const word = textOption(args, name) ?? '';
  const numbers = word.split(',').map((part) => parseDecimal(part.trim()));
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every(isCoordinate)) {
    refuse(`--${name}`, word, 'X,Y or X,Y,HEIGHT, such as 3.5,-2');
  }
  const [x, y, z] = numbers;
  return { x, y, z };
}

/** An option that may be repeated, each time as `KEY=NUMBER`. */
export function pairsOption({ values }: Arguments, name: string): [string, number][] {
  return (values.get(name) ?? []).map((word) => {
    const split = word.lastIndexOf('=');
    const text = word.slice(split + 1);
    const number = /^inf(?:inity)?$/i.test(text) ? Infinity : parseDecimal(text);
    if (split < 1 || Number.isNaN(number)) refuse(`--${name}`, word, 'two values joined by "=", the second a number');
    return [word.slice(0, split), number];
  });
}
