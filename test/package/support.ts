import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// An outer `npm test` sets variables that would point an inner npm back at this project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(cache|registry))/.test(name)),
);

/** Runs a program and gives what it printed. If it fails, so does this, with all of its output. */
export function run(cwd, program, ...args) {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, timeout: 600_000 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** Runs one of this project's development tools. */
export const runTool = (cwd, tool, ...args) => run(cwd, `${ROOT}node_modules/.bin/${tool}`, ...args);
