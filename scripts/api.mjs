// Writes docs/api.txt from dist/. With --check, it fails if the file is out of date instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { readPublicApi } from './public-api.mjs';

const REPORT = 'docs/api.txt';

function section(title, declarations) {
  const sorted = declarations.toSorted((one, other) => (one.name.toLowerCase() < other.name.toLowerCase() ? -1 : 1));
  return [`// ${title}`, ...sorted.map(({ code }) => code)].join('\n\n');
}

const { entries, unexported } = readPublicApi('.');
const sections = entries.map(({ name, exports }) => {
  const held = entries.filter((other) => other.name !== name && other.exports.every((item) => exports.includes(item)));
  const own = exports.filter((item) => !held.some((other) => other.exports.includes(item)));
  return section(name + held.map((other) => `, with all of ${other.name}`).join(''), own);
});
const report = `${[
  '// The public types of bitnav. `npm run api` writes this file, and CI fails if it is out of date.',
  ...sections,
  section('Mentioned above, but not exported', unexported),
].join('\n\n\n')}\n`;

if (!process.argv.includes('--check')) {
  writeFileSync(REPORT, report);
} else if (readFileSync(REPORT, 'utf8').replaceAll('\r\n', '\n') !== report) {
  console.error(`The public types differ from ${REPORT}. Run \`npm run api\`, review the difference, and commit it.`);
  process.exitCode = 1;
}
