// Takes in a Radius, MaxSpeed, MaxAcceleration, TurnRate or Avoidance that the game wrote.
import { Mode } from '../../components/agent-table.js';
import { accept, revert, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { isCoordinate } from '../../geometry/primitives/checks.js';
import { Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { countSize } from '../../kernel/spatial-hash.js';
import { applyBody, limitVelocity, refit } from '../planner/body.js';
import { headForWaypoint } from '../planner/corridor.js';
import { handOver, intrude, takeOver } from '../planner/footing.js';
import { isCarried, isUnderWay } from '../planner/modes.js';
import { standHere } from '../planner/standing.js';
import { reportInvalid } from './outbox.js';

/** The mover works in float32, in which the square of a smaller radius is lost. */
export const MIN_RADIUS = 1e-15;

export function checkBody(crowd: CrowdState, id: number): boolean {
  const { Radius, MaxSpeed, MaxAcceleration, TurnRate } = crowd.components;
  const refuse = (what: string, wanted: string) => {
    if (crowd.agents.mode[id] !== Mode.Refused) reportInvalid(crowd, id, what, wanted);
    return false;
  };
  const isSound = (value: number, least: number) => isCoordinate(value) && value >= least;
  if (!isSound(Radius.value[id], MIN_RADIUS)) return refuse(`Radius ${Radius.value[id]}`, 'a radius from 1e-15');
  if (!isSound(MaxSpeed.value[id], 0)) return refuse(`MaxSpeed ${MaxSpeed.value[id]}`, 'a speed from 0');
  if (!isSound(TurnRate.value[id], 0)) return refuse(`TurnRate ${TurnRate.value[id]}`, 'a rate from 0');
  const acceleration = MaxAcceleration.value[id];
  return isSound(acceleration, 0) || refuse(`MaxAcceleration ${acceleration}`, 'an acceleration from 0');
}

export function takeBody(crowd: CrowdState, id: number): void {
  const { mover, components } = crowd;
  if (!checkBody(crowd, id)) {
    revert(crowd, id, Written.Body);
    return;
  }
  const { radius, immovable, layers, mask } = takenOf(crowd);
  const { Radius, Avoidance } = components;
  const wasCarried = isCarried(crowd, id);
  const isResized = Radius.value[id] !== radius[id];
  const isFixed = Avoidance.immovable[id] > immovable[id];
  if (isResized) {
    countSize(mover, radius[id], -1);
    countSize(mover, Radius.value[id], 1);
  }
  if (Avoidance.layers[id] !== layers[id] || Avoidance.mask[id] !== mask[id]) intrude(crowd, id);
  accept(crowd, id, Written.Body);
  applyBody(crowd, id);
  limitVelocity(rowOf(mover, id));

  if (wasCarried && !isCarried(crowd, id)) takeOver(crowd, id);
  if (isResized) refit(crowd, id);
  if (isFixed && (crowd.agents.mode[id] === Mode.Settling || crowd.agents.mode[id] === Mode.Returning)) {
    standHere(crowd, id);
  }
  if (isFixed && isCarried(crowd, id)) handOver(crowd, id);
  if (isUnderWay(crowd, id)) headForWaypoint(crowd, id);
}
