import { Setting } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** With no `floorGap`, this many times the sum of two radii: more than the rise between neighbours on any ramp. */
const FLOOR_GAP_PER_RADIUS = 1.25;

/** In a longer step than this, agents may jump over each other; looking further would cost too much. */
const LONGEST_CONTACT_STEP = 0.25;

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

/** Directions from the current velocity, which let an agent refine a good choice from tick to tick. */
const ROUND_CURRENT = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0.4, -0.8],
  [0.4, 0.8],
  [-0.4, -0.8],
  [-0.4, 0.8],
];

/** Writes the settings that never change. */
export function writeFixedSettings({ bodies: { settings }, floorGap }: CrowdState): void {
  settings[Setting.FloorGap] = floorGap ?? 0;
  settings[Setting.FloorGapPerRadius] = floorGap === null ? FLOOR_GAP_PER_RADIUS : 0;
  settings[Setting.ContactSkin] = 4 * TUNING.skin;
  settings[Setting.BusyRisk] = TUNING.busyRisk;
  settings[Setting.Comfort] = TUNING.comfort;
  settings[Setting.Reciprocity] = TUNING.reciprocity;
  settings[Setting.SidestepCost] = TUNING.sidestepCost;
  settings[Setting.TurnCost] = TUNING.turnCost;
  settings[Setting.KeepRight] = TUNING.keepRight;
  settings[Setting.Dodge] = TUNING.dodge;
  settings[Setting.WallSeconds] = TUNING.wallSeconds;
  [...ROUND_DESIRED, ...ROUND_CURRENT].forEach(([along, across], i) => {
    const fromCurrent = i >= ROUND_DESIRED.length;
    const scale = fromCurrent ? TUNING.nudge : 1;
    settings[Setting.CandidateKeep + i] = fromCurrent ? 1 : 0;
    settings[Setting.CandidateAlong + i] = along * scale;
    settings[Setting.CandidateAcross + i] = across * scale;
  });
}

/** Writes the settings that follow the time step. */
export function writeStepSettings({ bodies: { settings }, dt }: CrowdState): void {
  settings[Setting.Dt] = dt;
  settings[Setting.Blend] = dt / (dt + TUNING.blendSeconds);
  // Two agents close at twice the speed of one, and a push adds a little.
  settings[Setting.ContactSeconds] = 2.2 * Math.min(dt, LONGEST_CONTACT_STEP);
}
