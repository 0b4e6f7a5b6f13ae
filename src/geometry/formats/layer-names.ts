// How the editors' readers pick layers and levels by name.
import { refuse, show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import { listNames } from './text.js';

/** Words that leave a name's meaning as it is, unlike those of "No Collision" or "Wall Shadows". */
const FILLER_WORD = /^(?:layers?|tiles?|objects?|shapes?|box|boxes|map|mask)$/i;

/** Whether level designers use this word for what blocks the way. */
export function isSolidWord(word: string): boolean {
  return /^(?:collisions?|colliders?|collides?|collidable|walls?|solids?|obstacles?)$/i.test(word);
}

/** Whether a name says no more than such a word: "Walls", "Collision Layer 2", "solidTiles". */
export function soundsSolid(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').match(/\p{L}+/gu) ?? [];
  const telling = words.filter((word) => !FILLER_WORD.test(word));
  return isSolidWord(name) || (telling.length > 0 && telling.every(isSolidWord));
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
