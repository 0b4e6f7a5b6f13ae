// Pause, step and speed.
import { bind, button, type Control, choice } from './controls.js';

export const TICK_SECONDS = 1 / 60;

/** A longer frame counts as this long, so that a slow machine slows the game down instead of falling ever further behind. */
const MAX_FRAME_SECONDS = 2 * TICK_SECONDS;
const SPEEDS = { '¼×': 0.25, '1×': 1, '3×': 3, '8×': 8 };

export const MAX_TICKS_IN_FRAME = 16;

export interface Clock {
  readonly controls: Control[];
  /** How much game time passes in a frame of this many seconds. */
  gameSeconds(frameSeconds: number): number;
}

export function createClock(): Clock {
  const state = { isPaused: false, speed: 1, stepsAsked: 0 };

  function togglePause(): void {
    state.isPaused = !state.isPaused;
  }

  function step(): void {
    state.isPaused = true;
    state.stepsAsked++;
  }

  return {
    controls: [
      button(() => (state.isPaused ? 'Resume' : 'Pause'), togglePause),
      button('Step', step),
      choice('Speed', SPEEDS, bind(state, 'speed')),
    ],
    gameSeconds(frameSeconds) {
      const steps = state.stepsAsked;
      state.stepsAsked = 0;
      return state.isPaused ? steps * TICK_SECONDS : Math.min(frameSeconds, MAX_FRAME_SECONDS) * state.speed;
    },
  };
}
