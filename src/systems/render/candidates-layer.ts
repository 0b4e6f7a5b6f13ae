// Why one agent steers as it does. The kernels keep no scores, so the agent's last choice is scored again here.
import { NO_SLOT } from '../../components/agent-table.js';
import { Body, Limit } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { cheapestCandidate, createScorer, describeBody, scoreCandidate } from '../kernel/scoring.js';
import { idOf } from '../sync/membership.js';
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

  let last: ReturnType<typeof recordDecision> | undefined;

  function drawChoice(crowd: CrowdState, id: number): void {
    const position = drawnPosition(crowd, look);
    const x = position.x[id];
    const y = position.y[id];
    const dial = Math.max(DIAL_RADII * crowd.agents.radius[id], MIN_DIAL_PIXELS * pixelSize(container));
    addDisc(backdrop, x, y, dial, theme.floor);
    addCircle(lines, x, y, dial);
    const slot = crowd.bodies.slots[id];
    if (slot === NO_SLOT || crowd.agents.alert[id] <= 0) return;
    // An agent with nobody close decides only every few ticks; its last decision is shown meanwhile.
    if (crowd.bodies.isDeciding[slot]) last = recordDecision(crowd, id);
    if (last?.id !== id) return;
    const { scorer, chosen, neighbours } = last;
    for (const other of neighbours) addLine(lines, x, y, position.x[other], position.y[other]);

    const least = Math.min(...scorer.cost);
    const spread = Math.max(...scorer.cost) - least || 1;
    const addDot = (i: number, size: number, color: number) =>
      addDisc(dots, x + dial * scorer.x[i], y + dial * scorer.y[i], size * dial, color);
    for (let i = 0; i < Limit.Candidates; i++) {
      addDot(i, DOT_SIZE, mixColors(theme.moving, theme.blocked, Math.sqrt((scorer.cost[i] - least) / spread)));
    }
    if (chosen >= 0) addDot(chosen, 1.6 * DOT_SIZE, theme.velocities);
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

/** `chosen` is the candidate that the kernel took: the desired velocity where that is safe, else the cheapest. */
function recordDecision({ bodies }: CrowdState, id: number) {
  const body = id * Body.Words;
  const scorer = createScorer(bodies);
  describeBody(scorer, bodies.slots[id]);
  scoreCandidate(scorer, body, 0);
  const cheapest = cheapestCandidate(scorer, body);
  const list = bodies.ints.subarray(
    body + Body.Neighbours,
    body + Body.Neighbours + bodies.ints[body + Body.NeighbourCount],
  );
  return { id, scorer, chosen: scorer.risk[0] === 0 ? 0 : cheapest, neighbours: list.map((slot) => bodies.ids[slot]) };
}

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
