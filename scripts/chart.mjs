// Draws docs/images/speed.svg from the first table of docs/performance.md, so that the figures stand in one place.
import { readFileSync, writeFileSync } from 'node:fs';

const [LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT] = [210, 420, 46];
const PEERS = [
  ['recast-navigation', '#2a7ab0'],
  ['navcat', '#c9792b'],
];

const [table] = readFileSync('docs/performance.md', 'utf8').match(/(^\|.*\n)+/m);
const cellsOf = (line) => line.split('|').map((cell) => cell.trim());
const [header, , ...rows] = table.trim().split('\n').map(cellsOf);
const bars = rows.map((row) => PEERS.map(([peer]) => parseFloat(row[header.findIndex((cell) => cell.includes(peer))])));
const longest = Math.max(...bars.flat().filter(Number.isFinite));

const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
const bar = (x, y, width, color) => `<rect x="${x}" y="${y}" width="${width}" height="16" rx="2" fill="${color}"/>`;

const legend = PEERS.map(([peer, color], i) => {
  const x = LABEL_WIDTH + 170 * i;
  return bar(x, 36, 16, color) + text(x + 22, 49, peer);
});
const lines = rows.map((row, index) => {
  const top = 68 + index * ROW_HEIGHT;
  const drawn = bars[index].map((times, i) => {
    if (!Number.isFinite(times)) return text(LABEL_WIDTH, top + 18 * i + 13, 'not run', 'fill="#777"');
    const width = Math.round((BAR_WIDTH * times) / longest);
    return bar(LABEL_WIDTH, top + 18 * i, width, PEERS[i][1]) + text(LABEL_WIDTH + width + 6, top + 18 * i + 13, times);
  });
  return text(LABEL_WIDTH - 12, top + 22, row[1].replaceAll('`', ''), 'text-anchor="end"') + drawn.join('');
});
const size = `width="${LABEL_WIDTH + BAR_WIDTH + 50}" height="${76 + rows.length * ROW_HEIGHT}"`;
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#222">`,
  '<title>How many times as fast bitnav is as its peers</title>',
  `<rect ${size} rx="6" fill="#fff"/>`,
  text(LABEL_WIDTH, 24, 'How many times as fast bitnav is, on one thread, as', 'font-weight="bold"'),
  ...legend,
  ...lines,
  '</svg>\n',
];
writeFileSync('docs/images/speed.svg', svg.join('\n'));
