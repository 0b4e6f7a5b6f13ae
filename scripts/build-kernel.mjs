// Compiles the AssemblyScript kernel and inlines it in a source file, so that users load no .wasm.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FOLDER = 'src/systems/kernel';
const FLAGS = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert';
// The kernel is written as many small functions; inlining them all is what makes it fast.
const INLINE_BELOW = 400;

export async function buildKernel() {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  binaryen.setAlwaysInlineMaxSize(INLINE_BELOW);
  let binary;
  const { error, stderr } = await asc.main([`${FOLDER}/assembly/index.ts`, '-o', 'kernel.wasm', ...FLAGS.split(' ')], {
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`the kernel does not compile:\n${stderr}`);
  // Hex keeps bytes aligned, so gzip finds their repeats: it comes out a fifth smaller than base64.
  const hex = Buffer.from(binary).toString('hex');
  const source = `// Written by scripts/build-kernel.mjs.\nexport const KERNEL_HEX: string = '${hex}';\n`;
  writeFileSync(`${FOLDER}/binary.generated.ts`, source);
}
