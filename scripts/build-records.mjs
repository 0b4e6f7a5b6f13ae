// Turns the schema of the mover's records into classes for AssemblyScript and for TypeScript.
import { readFileSync, writeFileSync } from 'node:fs';
import { transformWithOxc } from 'vite';

const HEADER = '// Written by scripts/build-records.mjs, from schema.ts and tuning.ts.\n';
const BLOCK_ROWS = 256;
/** The spare line keeps a row's lines out of one set of the cache. */
const STRIP_BYTES = 16 * BLOCK_ROWS + 64;
const bytesOf = (type) => (type === 'f64' ? 8 : 4);

async function importTypeScript(file) {
  const { code } = await transformWithOxc(readFileSync(file, 'utf8'), file);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

function layOut(schema) {
  let size = 0;
  const fields = Object.entries(schema).map(([name, type]) => {
    const offset = size;
    size += bytesOf(type);
    return { name, type, offset, isDouble: type === 'f64' };
  });
  return { fields, size, isBlock: false };
}

/** Sixteen bytes of each of four rows make a cache line, and the like lines of a block lie together in a strip. */
function layOutRows(schema) {
  const { fields, size } = layOut(schema);
  const offsetOf = (offset) => (offset >> 4) * STRIP_BYTES + 4 * (offset & 15);
  return {
    fields: fields.map((field) => ({ ...field, offset: offsetOf(field.offset) })),
    size: Math.ceil(size / 16) * STRIP_BYTES,
    isBlock: true,
  };
}

// A row's address is that of its lane among 4-byte fields, so its doubles lie that lane's offset further on.
const SELF = 'changetype<usize>(this)';
const DOUBLE_IN_BLOCK = `${SELF} + (${SELF} & 12)`;

function assemblyAccessor(name, type, base, offset) {
  return `  @inline get ${name}(): ${type} { return load<${type}>(${base}, ${offset}); }
  @inline set ${name}(value: ${type}) { store<${type}>(${base}, value, ${offset}); }`;
}

function assemblyClass(className, { fields, size, isBlock }) {
  const members = fields.map(({ name, type, offset, isDouble }) =>
    assemblyAccessor(name, type, isBlock && isDouble ? DOUBLE_IN_BLOCK : SELF, offset),
  );
  return `@unmanaged export class ${className} {\n  static readonly BYTES: i32 = ${size};\n${members.join('\n')}\n}\n`;
}

/** The same fields, a lane for each row. Doubles do not fit in lanes, so for them it gives the address. */
function assemblyLanes({ fields }) {
  const members = fields.map(({ name, type, offset, isDouble }) =>
    isDouble
      ? `  @inline get ${name}(): usize { return ${DOUBLE_IN_BLOCK} + ${offset}; }`
      : assemblyAccessor(name, type === 'f32' ? 'Floats' : 'Ints', SELF, offset),
  );
  return `@unmanaged export class Rows {\n${members.join('\n')}\n}\n`;
}

function scriptClass(className, { fields, size, isBlock }) {
  const members = fields.map(({ name, type, offset, isDouble }) => {
    const array = { f64: 'doubles', f32: 'floats' }[type] ?? 'ints';
    const base = !isDouble ? 'this.at >> 2' : isBlock ? '(this.at + (this.at & 12)) >> 3' : 'this.at >> 3';
    const place = `this.heap.${array}[(${base}) + ${offset / bytesOf(type)}]`;
    return `  get ${name}(): number { return ${place}; }\n  set ${name}(value: number) { ${place} = value; }`;
  });
  const start = '  constructor(readonly heap: Heap, public at: number) {}';
  return `export const ${className.toUpperCase()}_BYTES = ${size};
export class ${className} {\n${start}\n${members.join('\n')}\n}\n`;
}

export async function buildRecords(folder) {
  const { ROW, SETTINGS, LEVEL, TALLY } = await importTypeScript(`${folder}/schema.ts`);
  const { TUNING } = await importTypeScript(`${folder}/tuning.ts`);
  const row = layOutRows(ROW);
  const sizes = Object.entries({ BLOCK_ROWS, STRIP_BYTES }).map(([name, size]) => `export const ${name} = ${size};\n`);
  const records = Object.entries({ Row: row, Settings: layOut(SETTINGS), Level: layOut(LEVEL), Tally: layOut(TALLY) });
  const tuning = layOut(Object.fromEntries(Object.keys(TUNING).map((name) => [name, 'f32'])));
  const offsets = Object.fromEntries(row.fields.map(({ name, offset }) => [name, offset]));
  const assembly = [
    "import { Floats, Ints } from './lanes/simd';\n",
    ...sizes,
    `export const BLOCK_BYTES = ${row.size};\n`,
    `export const DOUBLE_BYTES = ${row.fields.find(({ isDouble }) => !isDouble).offset};\n`,
    ...records.map((record) => assemblyClass(...record)),
    assemblyClass('Tuning', tuning),
    assemblyLanes(row),
  ];
  writeFileSync(`${folder}/assembly/records.generated.ts`, HEADER + assembly.join(''));
  const script = [
    "import type { Heap } from './heap.js';\n",
    ...sizes,
    `export const ROW_OFFSETS = ${JSON.stringify(offsets)};\n`,
    ...records.map((record) => scriptClass(...record)),
  ];
  writeFileSync(`${folder}/records.generated.ts`, HEADER + script.join('').replace('ROW_BYTES', 'BLOCK_BYTES'));
}
