import { findPath } from '../geometry/index.js';
import { checkInteger, checkNonNegative } from '../geometry/primitives/checks.js';
import { type Arguments, type Command, Exit, numberOption, pairsOption, pointOption, textOption } from './command.js';
import { writeFiles } from './disk.js';
import { drawMap, loadMap, MAP_OPTIONS } from './load-map.js';
import { formatNumber, formatPoint, printFacts } from './print.js';

export const path: Command = {
  name: 'path',
  summary: 'Find a path on a map, and print its status, length and points.',
  operand: 'MAP',
  required: ['from', 'to'],
  options: {
    from: { value: 'X,Y', help: 'The start; a third number is its height' },
    to: { value: 'X,Y', help: 'The goal' },
    radius: { value: 'R', help: 'Keep this far from walls (default: 0)' },
    optimal: { help: 'Find the shortest path rather than the quickest answer' },
    cost: { value: 'TYPE=PRICE', help: 'The price of an area type, or inf to forbid it (repeatable)' },
    svg: { value: 'FILE', help: 'Draw the map and the path' },
    ...MAP_OPTIONS,
  },
  run: runPath,
};

function readCosts(args: Arguments): number[] | undefined {
  const costs: number[] = [];
  for (const [word, price] of pairsOption(args, 'cost')) {
    const type = /^\d+$/.test(word) ? Number(word) : word;
    checkInteger(type, 'The type in --cost', 0, 254);
    costs[type] = price;
  }
  return costs.length > 0 ? Array.from(costs, (price) => price ?? 1) : undefined;
}

function runPath(args: Arguments): Exit {
  const start = pointOption(args, 'from');
  const goal = pointOption(args, 'to');
  const radius = numberOption(args, 'radius', checkNonNegative) ?? 0;
  const options = { radius, optimal: args.values.has('optimal') || undefined, costs: readCosts(args) };
  const loaded = loadMap(args);
  const { status, points, length, cost } = findPath(loaded.mesh, start, goal, options);

  const svgPath = textOption(args, 'svg');
  if (svgPath !== undefined) {
    const ends = radius > 0 ? points.filter((_, i) => i === 0 || i === points.length - 1) : [];
    const discs = ends.map((end) => ({ ...end, radius }));
    writeFiles({ [svgPath]: drawMap(loaded, { paths: [points], discs }) }, loaded.inputs);
  }
  printFacts({ status, length: formatNumber(length), cost: formatNumber(cost), points: points.length });
  for (const point of points)
    console.log(`  ${formatPoint(point)}${point.link === undefined ? '' : `  link ${point.link}`}`);
  return Exit.Success;
}
