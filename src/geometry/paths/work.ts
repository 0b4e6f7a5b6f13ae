// Searches are generators, so that they can pause anywhere. They count their work in steps of about 80 ns, and charge
// the same whatever is cached, so that a replay pauses in the same places.

export type Work<Result = void> = Generator<void, Result>;

export interface Budget {
  /** The work done since the caller last reset this. */
  steps: number;
  /** Work pauses once `steps` has reached this. */
  maxSteps: number;
}

/** Counts work, and says whether it is time to pause. */
export function spend(budget: Budget, steps: number): boolean {
  budget.steps += steps;
  return budget.steps >= budget.maxSteps;
}

/** Goes on for about `maxSteps`, which are then in `budget.steps`. Returns whether the work is done. */
export function resume(work: Work<unknown>, budget: Budget, maxSteps: number): boolean {
  budget.steps = 0;
  budget.maxSteps = maxSteps;
  return work.next().done === true;
}

export const enum Steps {
  /** As many as an engine keeps unboxed, with room to run over. */
  Unlimited = 1 << 29,
}

export function finish<Result>(work: Work<Result>, budget: Budget): Result {
  budget.maxSteps = Steps.Unlimited;
  for (;;) {
    budget.steps = 0;
    const { done, value } = work.next();
    if (done) return value;
  }
}
