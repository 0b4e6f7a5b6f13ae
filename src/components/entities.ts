// Entity ids. This is the one file that looks inside bitecs, which has no public way to a world's entity index.
import { $internal, type InternalWorld } from 'bitecs';
import { NavError } from '../geometry/primitives/errors.js';
import type { CrowdState } from './world.js';

type EntityIndex = InternalWorld[typeof $internal]['entityIndex'];

/** Undefined for what is no bitecs world. */
export function entityIndexOf(world: object): EntityIndex {
  return (world as InternalWorld)[$internal]?.entityIndex;
}

/** The entity's id without its version: its place in every component. */
export function idOf({ world }: CrowdState, eid: number): number {
  return eid & entityIndexOf(world).entityMask;
}

export function capacityError({ capacity }: CrowdState, id: number): NavError {
  const message = `Entity id ${id} is past the crowd's capacity of ${capacity}; give withCrowd a larger \`capacity\`.`;
  return new NavError('LIMIT_EXCEEDED', message);
}

/** For an agent that `entityExists` denies. */
export function lostEntityError(eid: number): NavError {
  const cause = 'bitecs 0.4 loses track of versioned ids after some removals';
  return new NavError('INVALID_STATE', `bitecs denies that agent ${eid} exists: ${cause}. Use plain ids.`);
}
