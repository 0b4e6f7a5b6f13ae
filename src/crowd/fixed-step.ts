import { type CrowdWorld, stateOf } from '../components/world.js';
import { checkInteger, checkNonNegative, checkObject, checkPositive, refuse } from '../geometry/primitives/checks.js';
import { rowAt } from '../kernel/mover.js';
import { tickCrowd } from './tick.js';

/** Options of {@link createFixedStep}. */
export interface FixedStepOptions<World> {
  /** The length of a tick, in seconds. Default 1/60. */
  dt?: number;
  /** The most ticks in one frame. Time beyond them is dropped, as after a tab has slept. Default 5. */
  maxTicks?: number;
  /** What a tick runs, with `world.crowd.dt` set. Default: the crowd's four stages. */
  tick?: (world: World) => unknown;
}

/** Turns frames of any length into ticks of one length. */
export interface FixedStep {
  /** Runs the ticks that are due after this many more seconds, updates where to draw, and returns how many ran. */
  advance(seconds: number): number;
  /** Where to draw each agent: between its last two ticks, by the time left over. Indexed like the components. */
  readonly Position: { readonly x: Float64Array; readonly y: Float64Array };
  /** Likewise its height, and the unit vector along which it faces. */
  readonly Elevation: { readonly value: Float64Array };
  readonly Heading: { readonly x: Float32Array; readonly y: Float32Array };
}

/** A move of more full steps than this is a jump, which is not smoothed. */
const MAX_SMOOTHED_STEPS = 4;
/** Frames of exactly one tick must not lose one to rounding. */
const ROUNDING = 1e-9;

/**
 * A fixed time step with interpolation, so that the crowd behaves alike at any frame rate.
 * @throws NavError `INVALID_ARGUMENT`, also from `advance`.
 */
export function createFixedStep<World extends CrowdWorld>(
  world: World,
  options: FixedStepOptions<World> = {},
): FixedStep {
  const crowd = stateOf(world);
  checkObject(options, 'options');
  const { dt = 1 / 60, maxTicks = 5, tick = tickCrowd } = options;
  checkPositive(dt, 'options.dt');
  checkInteger(maxTicks, 'options.maxTicks', 1, 10_000);
  if (typeof tick !== 'function') refuse('options.tick', tick, 'a function of the world');
  const { Position, Elevation, Heading, MaxSpeed } = crowd.components;
  const before = createPoses(crowd.capacity);
  const drawn = createPoses(crowd.capacity);
  let ticksOwed = 0;

  /** Writes the pose `share` of the way from `before` to the present one. */
  function blendInto(target: Poses, share: number): void {
    for (let i = 0; i < crowd.mover.settings.rowCount; i++) {
      const { id, maxSpeed, pushX, pushY } = rowAt(crowd.mover, i);
      const speed = Math.max(maxSpeed, MaxSpeed.value[id]) + Math.abs(pushX) + Math.abs(pushY);
      const dx = Position.x[id] - before.Position.x[id];
      const dy = Position.y[id] - before.Position.y[id];
      const isWalk = Math.abs(dx) + Math.abs(dy) <= MAX_SMOOTHED_STEPS * speed * dt;
      const back = isWalk ? 1 - share : 0;
      target.Position.x[id] = blend(Position.x[id], before.Position.x[id], back);
      target.Position.y[id] = blend(Position.y[id], before.Position.y[id], back);
      target.Elevation.value[id] = blend(Elevation.value[id], before.Elevation.value[id], back);
      const x = blend(Heading.x[id], before.Heading.x[id], back);
      const y = blend(Heading.y[id], before.Heading.y[id], back);
      // Half way through an about-turn there is no direction.
      const length = Math.sqrt(x * x + y * y);
      target.Heading.x[id] = length > 0 ? x / length : Heading.x[id];
      target.Heading.y[id] = length > 0 ? y / length : Heading.y[id];
    }
  }

  function advance(seconds: number): number {
    checkNonNegative(seconds, 'seconds');
    ticksOwed += seconds / dt;
    const due = Math.floor(ticksOwed + ROUNDING);
    const ticks = Math.min(due, maxTicks);
    ticksOwed = ticksOwed - due || 0;
    for (let i = 1; i <= ticks; i++) {
      if (i === ticks) blendInto(before, 1);
      crowd.dt = dt;
      tick(world);
    }
    blendInto(drawn, Math.max(0, ticksOwed));
    return ticks;
  }

  return { advance, ...drawn };
}

type Poses = Omit<FixedStep, 'advance'>;

function createPoses(capacity: number): Poses {
  const column = () => new Float64Array(capacity).fill(NaN);
  const Heading = { x: new Float32Array(capacity), y: new Float32Array(capacity) };
  return { Position: { x: column(), y: column() }, Elevation: { value: column() }, Heading };
}

/** Goes the share `back` of the way to the value before, if there was one. */
function blend(now: number, before: number, back: number): number {
  return now - (back * (now - before) || 0);
}
