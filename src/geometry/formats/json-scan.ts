// JSON.parse keeps no positions, and only some engines give one for a mistake. This finds them, once a read has failed.

/** The keys and indices that lead from a document's root to a value. */
export type JsonPath = readonly (string | number)[];

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

interface Scan {
  readonly text: string;
  at: number;
  /** The path of the value in hand: a number for each open array, a string for each open object. */
  readonly path: (string | number)[];
}

function skip(scan: Scan, pattern: RegExp): boolean {
  pattern.lastIndex = scan.at;
  const matches = pattern.test(scan.text);
  if (matches) scan.at = pattern.lastIndex;
  return matches;
}

function skipSymbol(scan: Scan, symbol: string): boolean {
  skip(scan, SPACE);
  const matches = scan.text[scan.at] === symbol;
  if (matches) scan.at++;
  return matches;
}

function skipString(scan: Scan): boolean {
  if (!skipSymbol(scan, '"')) return false;
  while (scan.text[scan.at] >= ' ') {
    if (scan.text[scan.at] === '\\') {
      if (!skip(scan, ESCAPE)) return false;
    } else if (scan.text[scan.at++] === '"') return true;
  }
  return false;
}

function enterKey(scan: Scan): boolean {
  const start = scan.at;
  if (!skipString(scan)) return false;
  scan.path.push(JSON.parse(scan.text.slice(start, scan.at)));
  return skipSymbol(scan, ':');
}

function enterItem(scan: Scan, index: number): boolean {
  scan.path.push(index);
  return true;
}

/** From the end of a value to the start of the next. */
function leaveValue(scan: Scan): boolean {
  for (let key = scan.path.pop(); key !== undefined; key = scan.path.pop()) {
    if (skipSymbol(scan, ',')) return typeof key === 'number' ? enterItem(scan, key + 1) : enterKey(scan);
    if (!skipSymbol(scan, typeof key === 'number' ? ']' : '}')) return false;
  }
  skip(scan, SPACE);
  return false;
}

/** From the start of a value to the start of the next, which may lie inside it. False at a mistake or the end. */
function advance(scan: Scan): boolean {
  if (skipSymbol(scan, '[')) return skipSymbol(scan, ']') ? leaveValue(scan) : enterItem(scan, 0);
  if (skipSymbol(scan, '{')) return skipSymbol(scan, '}') ? leaveValue(scan) : enterKey(scan);
  return (skip(scan, LITERAL) || skipString(scan)) && leaveValue(scan);
}

/** The offset of the value at `path`; with no path, that of the first character that breaks JSON's grammar. */
export function findInJson(text: string, path?: JsonPath): number {
  const scan: Scan = { text, at: 0, path: [] };
  do skip(scan, SPACE);
  while (!(path?.length === scan.path.length && path.every((key, i) => key === scan.path[i])) && advance(scan));
  return scan.at;
}
