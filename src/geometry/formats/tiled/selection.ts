// What a caller's options make of each layer.

import { checkInteger, checkObject, refuse } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { findLast } from '../../primitives/lists.js';
import type { FileSource } from '../files.js';
import { checkNames, isSolidWord, rejectName, soundsSolid } from '../layer-names.js';
import { listNames, type TextFile } from '../text.js';
import type { Selection, TiledMap } from './layer-shapes.js';
import type { Layer } from './layers.js';
import { listTiles } from './tilesets.js';
import { readLayerTraits, type Traits, withDefaults } from './traits.js';

/**
 * Says what blocks the way in a Tiled map. `layers`, `property` and `shapes` add up. With none of them and no `floor`,
 * collision shapes block, and so do layers, classes and true properties with a name such as `collision`, `collides`,
 * `wall`, `solid` or `obstacle`. A layer is named alone or as `group/layer`, and a group's name stands for all that it
 * holds. Hidden layers count.
 */
export interface TiledOptions {
  /** Layers in which every tile blocks its cell, and every object its outline. */
  readonly layers?: string | readonly string[];
  /** A custom property: the tiles, objects and layers for which it is true block. */
  readonly property?: string;
  /** Tiles that have collision shapes block with those alone: everywhere if `true`, or in the named layers. */
  readonly shapes?: boolean | string | readonly string[];
  /** Layers whose tiles and objects are the floor. By default it is all of the map's cells. */
  readonly floor?: string | readonly string[];
  /** Layer name -> the area type, 0 to 254, of the floor under its tiles and objects. The upper layer wins. */
  readonly areas?: Readonly<Record<string, number>>;
  /** External tilesets and templates. They are needed only if the result depends on them. */
  readonly files?: FileSource;
  /** The `.tiled-project` file, which holds the properties that a class gives by default. */
  readonly project?: TextFile;
}

const fullName = (layer: Layer): string => layer.path.join('/');

/** The layers that an option names. */
export function findLayers(layers: readonly Layer[], names: unknown, option: string): Layer[] {
  const found = checkNames(names, option).flatMap((name) => {
    const matches = layers.filter((layer) => layer.path.includes(name) || `${fullName(layer)}/`.startsWith(`${name}/`));
    return matches.length > 0 ? matches : rejectName('layer', name, layers.map(fullName));
  });
  return [...new Set(found)];
}

export function findAreaTypes(layers: readonly Layer[], areas: unknown = {}): Map<Layer, number> {
  checkObject(areas, 'options.areas');
  const types = new Map<Layer, number>();
  for (const [name, type] of Object.entries(areas)) {
    checkInteger(type, `options.areas.${name}`, 0, 254);
    for (const layer of findLayers(layers, name, 'options.areas')) types.set(layer, type);
  }
  return types;
}

/** What blocks the way in a map. */
export interface Obstacles {
  selectIn(layer: Layer): Selection;
  /** Call once every layer is read. Throws if the map turned out to lack what was looked for. */
  confirm(isAnyFound: boolean): void;
}

/** Whether something blocks; undefined if it does not say. */
type Verdict = boolean | undefined;

export function selectObstacles(map: TiledMap, layers: readonly Layer[], options: TiledOptions): Obstacles {
  const isLeftOpen = [options.layers, options.property, options.shapes, options.floor].every((it) => it === undefined);
  return isLeftOpen ? selectByConvention(map, layers) : selectByOptions(map, layers, options);
}

/** The verdict on the layer, or failing that on the innermost of its groups that has one. */
function judgeLayer(map: TiledMap, layer: Layer, judge: (traits: Traits, name: string) => Verdict): Verdict {
  const traits = layer.lineage.map((source) => withDefaults(map.library.classes, readLayerTraits(source)));
  return findLast(
    traits.map((own, i) => judge(own, layer.path[i])),
    (verdict) => verdict !== undefined,
  );
}

/** Notes the names of the properties that it is shown, to offer them in a refusal along with those of unused tiles. */
function createPropertyList({ palette }: TiledMap) {
  const names = new Set<string>();
  const note = (traits: Traits): Traits => {
    for (const name of traits.properties.keys()) names.add(name);
    return traits;
  };
  const listAll = (): Set<string> => {
    for (const { traits } of listTiles(palette)) note(traits);
    return names;
  };
  return { note, listAll, has: (name: string) => names.has(name) || listAll().has(name) };
}

function selectByOptions(map: TiledMap, layers: readonly Layer[], options: TiledOptions): Obstacles {
  const { property, shapes } = options;
  const solid = new Set(findLayers(layers, options.layers, 'options.layers'));
  const shaped = new Set(
    shapes === true ? layers : findLayers(layers, shapes === false ? [] : shapes, 'options.shapes'),
  );
  const selectNamed = (layer: Layer): Selection => ({ everything: solid.has(layer), shapes: shaped.has(layer) });
  if (property === undefined) return { selectIn: selectNamed, confirm() {} };

  if (typeof property !== 'string') refuse('options.property', property, "a property's name");
  const known = createPropertyList(map);
  const judge = (traits: Traits): Verdict => known.note(traits).properties.get(property);
  const marked = new Set(layers.filter((layer) => judgeLayer(map, layer, judge)));
  const isMarked = (traits: Traits) => judge(traits) === true;
  const isExempt = (traits: Traits) => judge(traits) === false;
  return {
    // An object can opt out of its layer's property, but not of the caller's `layers`.
    selectIn: (layer) =>
      marked.has(layer) && !solid.has(layer)
        ? { ...selectNamed(layer), everything: true, isMarked, isExempt }
        : { ...selectNamed(layer), isMarked },
    confirm() {
      if (!known.has(property)) rejectName('property', property, known.listAll());
    },
  };
}

/** A property is a choice made for this one thing, so it outweighs a class or a name. */
function judgeByConvention({ className, properties }: Traits, name = ''): Verdict {
  const values = [...properties].filter(
    ([key, value]) => value !== undefined && isSolidWord(key.replace(/^(?:.*\.)?(?:is_?|has_?)?/i, '')),
  );
  if (values.length > 0) return values.some(([, isTrue]) => isTrue);
  return soundsSolid(className) || soundsSolid(name) || undefined;
}

function selectByConvention(map: TiledMap, layers: readonly Layer[]): Obstacles {
  const known = createPropertyList(map);
  const judge = (traits: Traits, name?: string) => judgeByConvention(known.note(traits), name);
  const solid = new Set(layers.filter((layer) => judgeLayer(map, layer, judge)));
  // An empty layer of walls, or an object that opts out, shows that the author follows the convention.
  let isFollowed = solid.size > 0;
  const isMarked = (traits: Traits) => judge(traits) === true;
  const isExempt = (traits: Traits) => {
    const optsOut = judge(traits) === false;
    isFollowed ||= optsOut;
    return optsOut;
  };
  return {
    selectIn: (layer) => ({ everything: solid.has(layer), shapes: true, isMarked, isExempt }),
    confirm(isAnyFound) {
      if (isAnyFound || isFollowed) return;
      const choices = `a layer (${listNames(layers.map(fullName))}) or a property (${listNames(known.listAll())})`;
      throw new NavError('NOT_FOUND', `Nothing in the map is marked as solid; name ${choices}.`);
    },
  };
}
