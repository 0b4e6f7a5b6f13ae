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
  const base64 = Buffer.from(binary).toString('base64');
  const source = `// Written by scripts/build-kernel.mjs.\nexport const KERNEL_BASE64: string = '${base64}';\n`;
  writeFileSync(`${FOLDER}/binary.generated.ts`, source);
}
