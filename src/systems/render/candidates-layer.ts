// Why one agent steers as it does. The mover keeps no scores, so it is asked to weigh the agent's candidates again.
import { idOf } from '../../components/entities.js';
import type { CrowdState } from '../../components/world.js';
import { Flag, Limit, Work } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { findNeighbours, neighbourAt } from '../../kernel/spatial-hash.js';
import { addDisc, beginDiscs, createDiscs, endDiscs } from './discs.js';
import { drawnPosition, type Layer, pixelSize } from './layer.js';
import { addLine, beginShapes, createShapes, endShapes, type Shapes } from './shapes.js';

/** The circle that stands for top speed: this many radii, but never fewer pixels than this. */
const DIAL_RADII = 6;
const MIN_DIAL_PIXELS = 64;
const DIAL_SIDES = 48;
/** A candidate's dot, as a share of the dial's radius. */
const DOT_SIZE = 0.05;

export const candidatesLayer: Layer = (container, theme, look) => {
  // It dims the crowd, among which the dots would be lost.
  const backdrop = createDiscs(container, false);
  backdrop.batch.alpha = 0.7;
  const lines = createShapes(container, 'line-list', theme.velocities, 0.55);
  const dots = createDiscs(container, false);

  function drawChoice(crowd: CrowdState, id: number): void {
    const position = drawnPosition(crowd, look);
    const x = position.x[id];
    const y = position.y[id];
    const dial = Math.max(DIAL_RADII * crowd.components.Radius.value[id], MIN_DIAL_PIXELS * pixelSize(container));
    addDisc(backdrop, x, y, dial, theme.floor);
    addCircle(lines, x, y, dial);
    const { mover } = crowd;
    const { flags, desiredX, desiredY, maxSpeed } = rowOf(mover, id);
    if (maxSpeed === 0 || (desiredX === 0 && desiredY === 0 && !(flags & Flag.Dodging))) return;
    const count = findNeighbours(mover, id);
    for (let i = 0; i < count; i++) {
      const other = neighbourAt(mover, i).id;
      addLine(lines, x, y, position.x[other], position.y[other]);
    }

    const chosen = mover.kernel.weighCandidates(rowOf(mover, id).at, count);
    const [xs, ys, costs] = [Work.CandidateX, Work.CandidateY, Work.CandidateCost].map(
      (array) => new Float32Array(mover.heap.floats.buffer, mover.work + array, Limit.Candidates),
    );
    const least = Math.min(...costs);
    const spread = Math.max(...costs) - least || 1;
    const addDot = (i: number, size: number, color: number) =>
      addDisc(dots, x + dial * xs[i], y + dial * ys[i], size * dial, color);
    for (let i = 0; i < Limit.Candidates; i++) {
      addDot(i, DOT_SIZE, mixColors(theme.moving, theme.blocked, Math.sqrt((costs[i] - least) / spread)));
    }
    addDot(chosen, 1.6 * DOT_SIZE, theme.velocities);
  }

  return (crowd) => {
    beginShapes(lines, crowd.mesh.bounds);
    for (const discs of [backdrop, dots]) beginDiscs(discs, crowd.mesh.bounds);
    const eid = look.inspected;
    if (eid && crowd.agents.eid[idOf(crowd, eid)] === eid) drawChoice(crowd, idOf(crowd, eid));
    endShapes(lines);
    for (const discs of [backdrop, dots]) endDiscs(discs);
  };
};

function addCircle(lines: Shapes, x: number, y: number, radius: number): void {
  const turn = (2 * Math.PI) / DIAL_SIDES;
  const xAt = (side: number) => x + radius * Math.cos(side * turn);
  const yAt = (side: number) => y + radius * Math.sin(side * turn);
  for (let side = 0; side < DIAL_SIDES; side++) addLine(lines, xAt(side), yAt(side), xAt(side + 1), yAt(side + 1));
}

function mixColors(from: number, to: number, share: number): number {
  const channel = (shift: number) => ((1 - share) * ((from >> shift) & 0xff) + share * ((to >> shift) & 0xff)) << shift;
  return channel(16) | channel(8) | channel(0);
}
