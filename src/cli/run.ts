// The table of commands, and how their outcomes become exit codes.
import { readFileSync } from 'node:fs';
import { show } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import { build } from './build.js';
import { type Command, describeCommand, Exit, parseArguments, rejectUsage } from './command.js';
import { crowd } from './crowd.js';
import { fixtures } from './fixtures.js';
import { info } from './info.js';
import { path } from './path.js';
import { formatTable, printable } from './print.js';

const COMMANDS: readonly Command[] = [build, info, path, crowd, fixtures];

function describeProgram(): string {
  const rows = COMMANDS.map(({ name, summary }) => [`  ${name}`, summary]);
  const more = 'Run "bitnav COMMAND --help" for its options, or "bitnav --version".';
  return `Usage: bitnav COMMAND [options]\n\n${formatTable(rows)}\n\n${more}`;
}

function readVersion(): string {
  return JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
}

function findCommand(name: string | undefined): Command | undefined {
  return COMMANDS.find((command) => command.name === name);
}

function finishWith(text: string): Exit {
  console.log(text);
  return Exit.Success;
}

function dispatch([name, ...words]: readonly string[]): Exit | Promise<Exit> {
  if (name === '--version') return finishWith(readVersion());
  if (name === '--help' || name === '-h' || name === 'help') {
    const topic = findCommand(words[0]);
    return finishWith(topic ? describeCommand(topic) : describeProgram());
  }
  const command = findCommand(name);
  if (!command)
    rejectUsage(`There is no command ${show(name)}; choose from ${COMMANDS.map((known) => known.name).join(', ')}.`);
  if (words.includes('--help') || words.includes('-h')) return finishWith(describeCommand(command));
  return command.run(parseArguments(command, words));
}

/** Runs the command line `words`, and gives the exit code. Only a fault of bitnav's own is thrown. */
export async function run(words: readonly string[]): Promise<Exit> {
  if (words.length === 0) {
    console.error(describeProgram());
    return Exit.Usage;
  }
  try {
    return await dispatch(words);
  } catch (error) {
    if (!(error instanceof NavError)) throw error;
    console.error(`bitnav: ${printable(error.message)}`);
    if (error.code !== 'INVALID_ARGUMENT') return Exit.Failure;
    console.error(`See "bitnav ${findCommand(words[0]) ? `${words[0]} ` : ''}--help".`);
    return Exit.Usage;
  }
}
