import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, run } from './support.js';

const runExample = (...args) => run(ROOT, 'npm', 'run', '--silent', 'example', ...args);

const EXPECTED = {
  'chase-over-ramp': [/^2 s: .* height 0\.0$/m, /^12 s: .* height 4\.0$/m, /ends (0\.9|1\.[0-3]) from the player/],
  clearance: ['0.4: found, length 9.0', /1: found, length 11\.[789]/, '1.6: partial, length 2.5, ends at x = 4.5'],
  'existing-game': ['The knight has arrived', 'knight: (208, 16)', 'arrow: (360, 0)'],
  'follow-path': [/^1 s: 5\.\d to go/, 'Arrived at (6.5, 0.5)'],
  'grid-to-polygons': ['perimeter 112,0 144,0 144,32 112,32', 'hole 16,48 48,48 48,16 16,16'],
  'live-worker': ['Peon: moving\nMesh 1: 1 rerouted\nPeon: blocked\nMesh 2: 0 rerouted\nPeon: arrived\n'],
  locate: [/\(0\.5, 1\.5\) is in triangle \d/, 'off the mesh, 0.25 from (2.5, 1)', 'off the mesh, 5 from (5, 3)'],
  'own-avoidance': ['8 of 8 arrived', /stayed 1\.[3-9]\d apart/],
  rollback: ['15 agents, 0 desyncs'],
  'save-and-load': ['built: 8 triangles, corner to corner 6.359', 'loaded: 8 triangles, corner to corner 6.359'],
  sheepdog: [/^0 strays left/],
  'terrain-costs': ['duck: length 18.0, cost 18.0', 'cat: length 19.2, cost 19.2', /cart: length 25\.\d, cost 14\.\d/],
  'tiled-level': ['###..###...~~~~~~..#', /found, 3[23]\d pixels/],
  triangulate: [/^8 triangles:\n( {2}\d \d \d\n){8}Refined: \d\d+ triangles, complete/],
  'two-agents': ['1: arrived at x = 16.0', '2: arrived at x = 4.0', /stayed (0\.9[5-9]|1\.\d\d) apart/],
  visibility: ['**********##........', '*****#.**********...', 'behind the pillar: false'],
};

test.each(readdirSync(`${ROOT}examples`).map((file) => file.replace('.js', '')))('the example %s', async (name) => {
  const output = await runExample(name);
  for (const expected of EXPECTED[name]) expect(output).toMatch(expected);
});

test('no name lists the examples, and a wrong one fails', async () => {
  const list = await runExample();
  for (const name of Object.keys(EXPECTED)) expect(list).toContain(`  ${name} `);
  await expect(runExample('nonesuch')).rejects.toThrow('There is no example "nonesuch"');
});
