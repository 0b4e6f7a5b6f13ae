// Runs examples/NAME.js, or lists the examples.
import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../examples/', import.meta.url);
const names = readdirSync(folder).map((file) => file.replace(/\.js$/, ''));
const wanted = process.argv[2];

if (names.includes(wanted)) {
  await import(new URL(`${wanted}.js`, folder).href);
} else {
  const summaryOf = (name) => readFileSync(new URL(`${name}.js`, folder), 'utf8').match(/^\/\/ (.*)/)[1];
  const usage = ['Usage: npm run example NAME', '', ...names.map((name) => `  ${name.padEnd(18)}${summaryOf(name)}`)];
  if (wanted === undefined) {
    console.log(usage.join('\n'));
  } else {
    console.error([`There is no example "${wanted}".`, ...usage].join('\n'));
    process.exitCode = 1;
  }
}
