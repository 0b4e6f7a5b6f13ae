// How the editors' readers pick layers and levels by name.
import { refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import { listNames } from './text.js';

/** Whether level designers use this name for what blocks the way. */
export function soundsSolid(name: string): boolean {
  return /^(?:collisions?|colliders?|collides|walls?|solids?|obstacles?)$/i.test(name);
}

/** An option that takes a name or a list of them. */
export function checkNames(value: unknown, option: string): readonly string[] {
  const names = Array.isArray(value) ? value : value === undefined ? [] : [value];
  for (const name of names) if (typeof name !== 'string') refuse(option, value, 'a name or an array of names');
  return names;
}

/** Throws `NOT_FOUND`, with the names that would do. */
export function rejectName(kind: string, name: string, known: Iterable<string>): never {
  throw new NavError('NOT_FOUND', `There is no ${kind} ${show(name)}; the map has ${listNames(known)}.`);
}
