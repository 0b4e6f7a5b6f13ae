// Compiles the mover twice from its one source: with SIMD to WebAssembly, which is inlined so that users load no .wasm,
// and with a single lane to JavaScript, by way of Binaryen's wasm2js.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { buildRecords } from './build-records.mjs';

const FOLDER = 'src/kernel';
const FLAGS = '--runtime stub --importMemory --noExportMemory --noAssert --disableWarning 112';
const SIMD = { lanes: 'simd', flags: '-O3 --enable simd --maximumMemory 32768', inlineBelow: 120 };
const SCALAR = { lanes: 'scalar', flags: '-O3 --disable nontrapping-f2i,bulk-memory,sign-extension', inlineBelow: 24 };
const PLAIN_VECTOR = asc.libraryFiles.vector;

/** The kernel is written as many small functions; inlining them is what makes it fast. */
async function compile({ lanes, flags, inlineBelow }) {
  binaryen.setAlwaysInlineMaxSize(inlineBelow);
  if (lanes === 'simd') asc.libraryFiles.vector = readFileSync(`${FOLDER}/assembly/lanes/operators.ts`, 'utf8');
  else asc.libraryFiles.vector = PLAIN_VECTOR;
  let binary;
  const options = `${FLAGS} ${flags}`.split(' ');
  const { error, stderr } = await asc.main([`${FOLDER}/assembly/index.ts`, '-o', 'kernel.wasm', ...options], {
    readFile: (name) => (name.endsWith('.ts') ? readSource(name, lanes) : null),
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`the ${lanes} kernel does not compile:\n${stderr}`);
  return binary;
}

/** AssemblyScript knows no `type` in imports, and TypeScript no decorator on a function, so `@inline` is a comment. */
function readSource(file, lanes) {
  const text = readFileSync(file.replace('lanes/simd', `lanes/${lanes}`), 'utf8');
  const source = text.replace(/^import [^;]*;/gm, (line) => line.replaceAll(/\btype /g, ''));
  return lanes === 'simd' ? source.replaceAll('@inline */', '*/ @inline') : source;
}

/** wasm2js writes a module that makes one instance. Its factory is all that is wanted. */
function toJavaScript(binary) {
  const module = binaryen.readBinary(binary);
  const source = module.emitAsmjs();
  module.dispose();
  if (source.includes('initActiveSegments')) throw new Error('the kernel must have no static data');
  const factory = source.slice(source.indexOf('\n'), source.indexOf('var memasmFunc'));
  return `${factory}export const createFallback: (imports: object) => unknown = asmFunc;\n`;
}

/** Of all that the kernel is made from, so that an unchanged one is not compiled again. */
function fingerprintSources() {
  const files = readdirSync(FOLDER, { recursive: true }).filter((name) => /(?<!generated)\.ts$/.test(name));
  const tools = ['scripts/build-kernel.mjs', 'scripts/build-records.mjs'];
  const hash = createHash('sha256').update(asc.version);
  for (const file of [...files.sort().map((name) => `${FOLDER}/${name}`), ...tools]) hash.update(readFileSync(file));
  return hash.digest('hex');
}

export async function buildKernel() {
  await buildRecords(FOLDER);
  const header = `// Written by scripts/build-kernel.mjs from sources ${fingerprintSources()}.\n`;
  const isCurrent = (file) => existsSync(file) && readFileSync(file, 'utf8').startsWith(header);
  const [wasm, fallback] = ['wasm', 'fallback'].map((name) => `${FOLDER}/${name}.generated.ts`);
  if (isCurrent(wasm) && isCurrent(fallback)) return;
  // Hex keeps bytes aligned, so gzip finds their repeats: it comes out a fifth smaller than base64.
  const hex = Buffer.from(await compile(SIMD)).toString('hex');
  writeFileSync(wasm, `${header}export function kernelHex(): string {\n  return '${hex}';\n}\n`);
  writeFileSync(fallback, `${header}// @ts-nocheck\n${toJavaScript(await compile(SCALAR))}`);
}
