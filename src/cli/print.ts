// How results look on a terminal.
import type { Point } from '../geometry/primitives/point.js';

/** File names and contents are other people's text, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '?');
}

/** Lines up columns. `rightAligned` lists those that hold numbers. */
export function formatTable(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const pad = (cell: string, i: number) =>
    rightAligned.includes(i) ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => printable(row.map(pad).join('  ').trimEnd())).join('\n');
}

/** Prints one `name  value` line for each fact. */
export function printFacts(facts: Readonly<Record<string, string | number>>): void {
  console.log(formatTable(Object.entries(facts).map(([name, value]) => [name, `${value}`])));
}

/** To four decimals, or to six figures where that shows more. */
export function formatNumber(value: number): string {
  return `${Number(Math.abs(value) < 10 ? value.toPrecision(6) : value.toFixed(4))}`;
}

export function formatPoint({ x, y, z }: Point): string {
  return (z === undefined ? [x, y] : [x, y, z]).map(formatNumber).join(',');
}

export function formatMs(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 1)} ms`;
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
