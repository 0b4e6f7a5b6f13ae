// Every public function, with each argument and option spoilt in turn, and then several at once.
import { readFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as geometry from '../src/geometry/index.js';
import * as importers from '../src/importers.js';
import * as bitnav from '../src/index.js';
import * as worker from '../src/worker/index.js';
import { DT } from './support/crowds.js';
import { emptyMesh } from './support/lattice-meshes.js';
import { SHARED_MESHES, SOUND_CALLS } from './support/sound-calls.js';

const ENTRIES = { '.': bitnav, './geometry': geometry, './importers': importers, './worker': worker };
const EXPORTS = Object.assign({}, ...Object.values(ENTRIES));

const NUMBERS = [NaN, Infinity, -Infinity, 0, -0, -1, 0.5, 5e-324, 1e-200, 2 ** 31, 1e9, 1e15, -1e15, 1e300];
/** Makers, so that a call that writes to its argument spoils no later one. */
const ODD_VALUES = Object.entries({
  ...Object.fromEntries(NUMBERS.map((number) => [Object.is(number, -0) ? '-0' : number, () => number])),
  undefined: () => undefined,
  null: () => null,
  true: () => true,
  '1n': () => 1n,
  "''": () => '',
  "'1'": () => '1',
  "'constructor'": () => 'constructor',
  'a long string': () => 'x'.repeat(100_000),
  'a symbol': () => Symbol(),
  'a function': () => () => {},
  '[]': () => [],
  '[null]': () => [null],
  '{}': () => ({}),
  'a bare object': () => Object.create(null),
  'a huge sparse array': () => new Array(4e9),
  'a huge array-like': () => ({ length: 4e9 }),
  'no bytes': () => new Uint8Array(),
  'a BigInt64Array': () => new BigInt64Array(6),
  'a DataView': () => new DataView(new ArrayBuffer(8)),
  'an empty mesh': emptyMesh,
  'a mesh that went through JSON': () => JSON.parse(JSON.stringify(SHARED_MESHES[0])),
});

const isObject = (value) => typeof value === 'object' && value !== null;
/** What the library or bitecs made and users do not edit is replaced only as a whole. */
const isOpaque = (value) => ArrayBuffer.isView(value) || ['bvh', 'crowd', 'lengths'].some((key) => key in value);

/** The key paths of all parts of a value. Of a long list of like things, the first two stand for all. */
function pathsIn(value, most = Infinity) {
  if (!isObject(value) || isOpaque(value)) return [];
  return Object.keys(value)
    .slice(0, most)
    .flatMap((key) => {
      const inner = pathsIn(value[key], Array.isArray(value[key]) ? 2 : Infinity);
      return [[key], ...inner.map((path) => [key, ...path])];
    });
}

function replaced(value, [key, ...rest], odd) {
  if (key === undefined) return odd;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, odd) });
}

/** Bytes that change if a call changes this argument. */
function stateOf(value) {
  if (!isObject(value) || !value.crowd)
    return serialize([value?.cells, value?.progress, value?.version, Object.keys(value ?? {})]);
  const { crowd, obstacles } = value;
  return serialize([bitnav.saveCrowd(value), crowd.dt, crowd.components, obstacles?.components, obstacles?.map]);
}

/** A mesh uses NaN for "no height", so only its coordinates count; a world is tried by `expectPlayable`. */
function holdsNaN(value) {
  if (typeof value === 'string') return value.includes('NaN');
  if (!isObject(value) || value.crowd || value.advance) return Number.isNaN(value);
  return Object.values(value.bvh ? value.vertices : value).some(holdsNaN);
}

function expectPlayable(world) {
  for (let tick = 0; tick < 3; tick++) bitnav.tickCrowd(world.obstacles ? bitnav.obstacleSystem(world) : world, DT);
  const { Position, Velocity } = world.crowd.components;
  if (holdsNaN([Position, Velocity])) throw new Error('an agent has NaN in it');
}

function invoke(name, args) {
  const [maker, method] = name.split('().');
  const result = method ? args[0][method](...args.slice(1)) : EXPORTS[maker](...args);
  if (method === 'submit') return args[0].forceSwap();
  return typeof result === 'function' ? result() : result;
}

/** Returns whether the call was refused, and throws on any other error or a bad result. */
function isRefused(name, args) {
  let result: unknown;
  try {
    result = invoke(name, args);
  } catch (error) {
    if (!(error instanceof bitnav.NavError)) throw error;
    if (error.message.length > 500) throw new Error('the message is too long to read');
    return true;
  }
  if (holdsNaN(result)) throw new Error('the result has NaN in it');
  if (args[0]?.crowd) expectPlayable(args[0]);
  return false;
}

/** These never throw for a bad id or map: the first two do nothing, and the rest may report it as `buildFailed`. */
const LENIENT = ['removeAgent', 'removeObstacle', 'withObstacles', 'setBaseMap', 'createNavWorker().submit'];
/** No argument of any function can be one of these. */
const NEVER_RIGHT = ['NaN', '1n', 'a symbol', 'null'];

/** The faults of a series of calls, each spoilt by a list of `[path, odd value]`. */
function findFaults(name, makeArguments, trials) {
  const faults = [];
  let label = '';
  let sound = makeArguments();
  let before = stateOf(sound[0]);
  const attempt = (changes) => {
    const args = changes.reduce((spoilt, [path, [, makeOdd]]) => replaced(spoilt, path, makeOdd()), sound);
    if (isRefused(name, args)) {
      if (!before.equals(stateOf(sound[0]))) throw new Error('a refused call changed its target');
      return;
    }
    sound = makeArguments();
    before = stateOf(sound[0]);
    if (!LENIENT.includes(name) && changes.some(([, [odd]]) => NEVER_RIGHT.includes(odd))) throw new Error('accepted');
  };
  const attemptAll = () => {
    for (const changes of trials) {
      label = changes.map(([path, [odd]]) => `${path.join('.')} = ${odd}`).join(', ');
      try {
        attempt(changes);
      } catch (error) {
        faults.push(`${label}: ${error}`);
      }
    }
  };
  try {
    // The test runner cannot stop a loop that never yields, but a script's timeout can.
    runInNewContext('attemptAll()', { attemptAll }, { timeout: 60_000 });
  } catch {
    faults.push(`${label}: hangs`);
  }
  return faults;
}

test('every function of every entry but bitnav/pixi has a sound call', () => {
  const { exports } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(Object.keys(exports).sort()).toEqual([...Object.keys(ENTRIES), './pixi', './package.json'].sort());
  const functions = Object.keys(EXPORTS).filter((name) => typeof EXPORTS[name] === 'function' && name !== 'NavError');
  expect(functions.sort()).toEqual(
    Object.keys(SOUND_CALLS)
      .filter((name) => !name.includes('.'))
      .sort(),
  );
});

const calls = Object.entries(SOUND_CALLS).flatMap(([name, makers]) => [makers].flat().map((make) => [name, make]));

const EXTREMES = ODD_VALUES.filter(([, make]) => typeof make() === 'number' && Math.abs(make()) <= 1e15);

/** Seeded mixes of numbers that may each be legal. */
function sampleMixes(sound, paths) {
  const numeric = paths.filter((path) => typeof path.reduce((part, key) => part[key], sound) === 'number');
  if (numeric.length < 2) return [];
  const change = fc.tuple(fc.constantFrom(...numeric), fc.constantFrom(...EXTREMES));
  return fc.sample(fc.noBias(fc.array(change, { minLength: 2, maxLength: 4 })), 100);
}

test.each(calls)('%s gives a result or a NavError, and a refusal changes nothing', (name, makeArguments) => {
  const meshes = serialize(SHARED_MESHES);
  const sound = makeArguments();
  const paths = pathsIn(sound).filter(([index]) => index !== '0' || !name.includes('.'));
  const singles = paths.flatMap((path) => ODD_VALUES.map((odd) => [[path, odd]]));
  expect(isRefused(name, makeArguments())).toBe(false);
  const faults = findFaults(name, makeArguments, [...singles, ...sampleMixes(sound, paths)]);
  expect(faults).toEqual([]);
  expect(serialize(SHARED_MESHES).equals(meshes)).toBe(true);
});
