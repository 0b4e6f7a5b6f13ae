import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { NavError, navMeshFromPolygons, parseFixture } from '../geometry/index.js';
import { type Arguments, type Command, Exit, textOption } from './command.js';
import { onDisk, readFile } from './disk.js';
import { floorAreaOf } from './info.js';
import { countOf, formatMs, formatNumber, formatTable } from './print.js';

export const fixtures: Command = {
  name: 'fixtures',
  summary: 'Build every JSON fixture in a folder, and list how each went.',
  options: {
    testdata: { value: 'PATH', help: 'A fixture, or a folder of them (default: ./testdata)' },
    verbose: { short: 'v', help: "Also list each fixture's rings, vertices and area" },
  },
  run: runFixtures,
};

interface Outcome {
  readonly status: 'ok' | 'no_outer' | 'failed';
  /** Column -> its cell. */
  readonly figures?: Readonly<Record<string, string | number>>;
  readonly note?: string;
}

const COLUMNS = ['triangles', 'regions', 'build'];
const VERBOSE_COLUMNS = ['perimeters', 'holes', 'walls', 'areas', 'vertices', 'area'];

function listFixtures(path: string): string[] {
  const names = onDisk(`read ${path}`, () => (statSync(path).isDirectory() ? readdirSync(path) : null));
  if (names === null) return [path];
  // Hidden files include the `._name.json` that macOS leaves beside each real one.
  const found = names.filter((name) => /^[^.].*\.json$/i.test(name)).sort();
  if (found.length === 0) throw new NavError('NOT_FOUND', `There is no .json fixture in ${path}.`);
  return found.map((name) => join(path, name));
}

function tryFixture(path: string): Outcome {
  try {
    const polygons = parseFixture(readFile(path));
    if (polygons.perimeters.length === 0) return { status: 'no_outer', note: 'skipped: it has no perimeter' };
    const started = performance.now();
    const mesh = navMeshFromPolygons(polygons);
    const figures = {
      build: formatMs(performance.now() - started),
      triangles: mesh.triangleCount,
      regions: mesh.regionCount,
      vertices: mesh.vertices.length / 2,
      area: formatNumber(floorAreaOf(mesh)),
      ...Object.fromEntries(Object.entries(polygons).map(([kind, list]) => [kind, list.length])),
    };
    return { status: 'ok', figures };
  } catch (error) {
    if (!(error instanceof NavError)) throw error;
    return { status: 'failed', note: error.message };
  }
}

function runFixtures(args: Arguments): Exit {
  const paths = listFixtures(textOption(args, 'testdata') ?? 'testdata');
  const outcomes = paths.map(tryFixture);
  const columns = args.values.has('verbose') ? [...COLUMNS, ...VERBOSE_COLUMNS] : COLUMNS;
  const rows = outcomes.map(({ status, figures, note = '' }, i) => {
    return [basename(paths[i]), status, ...columns.map((column) => `${figures?.[column] ?? '-'}`), note];
  });
  console.log(
    formatTable(
      [['fixture', 'status', ...columns], ...rows],
      columns.map((_, i) => i + 2),
    ),
  );

  const count = (status: Outcome['status']) => outcomes.filter((outcome) => outcome.status === status).length;
  console.log(
    `\n${countOf(paths.length, 'fixture')}: ${count('ok')} ok, ${count('no_outer')} skipped, ${count('failed')} failed.`,
  );
  return count('failed') > 0 ? Exit.Failure : Exit.Success;
}
