// Reads the public API from the built declaration files.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseSync } from 'vite';

const modules = new Map();

/** A file's declarations by name, what it takes from other files, and what it exports. */
function readModule(file) {
  if (modules.has(file)) return modules.get(file);
  const text = readFileSync(file, 'utf8');
  const { program, comments, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
  const module = { declared: new Map(), imported: new Map(), exported: new Set(), stars: [] };
  modules.set(file, module);
  for (const node of program.body) {
    const from = node.source?.value.startsWith('.') && resolve(dirname(file), node.source.value.replace(/js$/, 'd.ts'));
    if (node.type === 'ExportAllDeclaration') module.stars.push(from);
    for (const { local, imported, exported } of node.specifiers ?? []) {
      if (exported) module.exported.add(exported.name);
      if (from) module.imported.set((exported ?? local).name, { file: from, name: (imported ?? local).name });
    }
    const declaration = node.declaration ?? node;
    const name = (declaration.declarations?.[0] ?? declaration).id?.name;
    if (name === undefined) continue;
    if (node.declaration) module.exported.add(name);
    const before = comments.findLast(({ end }) => end <= node.start);
    const doc = before?.value.startsWith('*') && text.slice(before.end, node.start).trim() === '' ? before.value : '';
    const code = text.slice(declaration.start, declaration.end).replace(/^declare |^\s*\/\*\*[\s\S]*?\*\/\n/gm, '');
    // A function's overloads share its name.
    const earlier = module.declared.get(name);
    module.declared.set(name, earlier ? { ...earlier, code: `${earlier.code}\n${code}` } : { file, name, doc, code });
  }
  return module;
}

function findDeclaration({ file, name }) {
  const { declared, imported, stars } = readModule(file);
  if (imported.has(name)) return findDeclaration(imported.get(name));
  const star = stars.find((from) => exportedNames(from).includes(name));
  return declared.get(name) ?? (star && findDeclaration({ file: star, name }));
}

function exportedNames(file) {
  const { exported, stars } = readModule(file);
  return [...exported, ...stars.flatMap(exportedNames)];
}

/** Each entry's exports, and the types that they mention but that no entry exports. All are `{ name, doc, code }`. */
export function readPublicApi(root) {
  const manifest = JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8'));
  const entries = Object.entries(manifest.exports).flatMap(([path, { types }]) => {
    if (types === undefined) return [];
    const file = resolve(root, types);
    const exports = [...new Set(exportedNames(file))].map((name) => findDeclaration({ file, name }));
    return { name: manifest.name + path.slice(1), exports };
  });
  const exported = new Set(entries.flatMap(({ exports }) => exports));
  const reached = new Set(exported);
  for (const { file, code } of reached) {
    for (const name of code.match(/\b[A-Z]\w*/g) ?? []) {
      const type = findDeclaration({ file, name });
      if (type) reached.add(type);
    }
  }
  return { entries, unexported: [...reached].filter((type) => !exported.has(type)) };
}
