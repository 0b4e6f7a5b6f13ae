import { Address } from './constants.js';
import type { Heap } from './heap.js';
import { TUNING } from './tuning.js';

/** Shares of the desired velocity, along it and to its left. The first is the desired velocity itself. */
const ROUND_DESIRED = [
  [1, 0],
  [0.95, -0.31],
  [0.95, 0.31],
  [0.72, -0.69],
  [0.72, 0.69],
  [0.2, -0.7],
  [0.2, 0.7],
  [0.5, 0],
  [0, 0],
];

/** Directions from the present velocity, which let an agent refine a good choice from turn to turn. */
const ROUND_PRESENT = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0.4, -0.8],
  [0.4, 0.8],
  [-0.4, -0.8],
  [-0.4, 0.8],
];

export function writeCandidates({ floats }: Heap): void {
  [...ROUND_DESIRED, ...ROUND_PRESENT].forEach(([along, across], i) => {
    const keeps = i >= ROUND_DESIRED.length;
    const scale = keeps ? TUNING.refinement : 1;
    floats[(Address.CandidateKeep >> 2) + i] = keeps ? 1 : 0;
    floats[(Address.CandidateAlong >> 2) + i] = along * scale;
    floats[(Address.CandidateAcross >> 2) + i] = across * scale;
  });
}
