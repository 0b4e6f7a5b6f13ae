// The classes and custom properties of layers, tiles and objects, and how they are inherited.
import { asString, type Field, get, itemsOf, membersOf, parseJson } from '../json.js';
import { checkLimit, readText, type TextFile } from '../text.js';
import { MAX_NESTING } from './tmx.js';

/**
 * Each custom property -> whether it is true, or undefined for a value that is neither true nor false. A member of a
 * property is named `property.member`.
 */
export type Properties = ReadonlyMap<string, boolean | undefined>;
type Entry = [name: string, value: boolean | undefined];

export interface Traits {
  /** Empty if it has none. */
  readonly className: string;
  readonly properties: Properties;
}

/** Each class -> the default values of its members. */
export type Classes = ReadonlyMap<string, Properties>;

const TRUTHS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

export const NO_TRAITS: Traits = { className: '', properties: new Map() };

/** Reads a list of `{ name, value }`, or a plain object: the JSON of a class's value, and all before Tiled 1.2. */
export function readProperties(properties: Field): Properties {
  return new Map(flatten(properties, []));
}

function flatten(properties: Field, path: readonly string[]): Entry[] {
  checkLimit('The map', path.length, MAX_NESTING, 'nested properties');
  if (!Array.isArray(properties.value)) {
    return membersOf(properties).flatMap((member) => readValue(member, [...path, String(member.key)]));
  }
  return itemsOf(properties).flatMap((item): Entry[] => {
    const itemPath = [...path, asString(get(item, 'name'))];
    const type = get(item, 'type').value;
    // A reference to the object with id 1 is no truth, and a list has no members.
    if (type === 'object' || type === 'list') return [[itemPath.join('.'), undefined]];
    const members = get(item, 'properties');
    return readValue(members.value ? members : get(item, 'value'), itemPath);
  });
}

function readValue(field: Field, path: readonly string[]): Entry[] {
  if (typeof field.value === 'object') return flatten(field, path);
  return [[path.join('.'), TRUTHS.get(String(field.value).toLowerCase())]];
}

/** What a tile or an object states itself. Tiled 1.9 alone writes its class as `class`. */
export function readTraits(source: Field): Traits {
  const className = asString(get(source, 'class'), '') || asString(get(source, 'type'), '');
  return { className, properties: readProperties(get(source, 'properties')) };
}

/** A layer's `type` is its kind, not its class. */
export function readLayerTraits(source: Field): Traits {
  return { className: asString(get(source, 'class'), ''), properties: readProperties(get(source, 'properties')) };
}

/** `own`, completed from `base`: an object from its template, and both from their tile. */
export function inherit(base: Traits, own: Traits): Traits {
  return { className: own.className || base.className, properties: new Map([...base.properties, ...own.properties]) };
}

/** A class's defaults yield to all else. */
export function withDefaults(classes: Classes, traits: Traits): Traits {
  const properties = classes.get(traits.className);
  return properties ? inherit({ className: '', properties }, traits) : traits;
}

/** Tiled keeps classes in the `.tiled-project` file, not in the map. */
export function readClasses(project: TextFile | undefined): Classes {
  if (project === undefined) return new Map();
  const types = itemsOf(get(parseJson(readText(project, 'options.project'), 'The project'), 'propertyTypes'));
  return new Map(types.map((type) => [asString(get(type, 'name')), readProperties(get(type, 'members'))]));
}
