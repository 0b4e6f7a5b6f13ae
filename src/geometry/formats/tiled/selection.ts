// What a caller's options make of each layer.
import { checkInteger, checkObject, refuse } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import type { FileSource } from '../files.js';
import { get } from '../json.js';
import { checkNames, rejectName, soundsSolid } from '../layer-names.js';
import { listNames } from '../text.js';
import type { Selection } from './layer-shapes.js';
import type { Layer } from './layers.js';
import { type Palette, readProperties } from './tilesets.js';

/**
 * Says what blocks the way in a Tiled map. `layers`, `property` and `shapes` add up. With none of them and no `floor`,
 * collision shapes block, and so do layers and true properties named `collision`, `collider`, `collides`, `wall`,
 * `solid` or `obstacle`, in any case, plural or not. A layer is named alone or as `group/layer`, and a group's name
 * stands for all that it holds. Hidden layers count.
 */
export interface TiledOptions {
  /** Layers in which every tile blocks its cell, and every object its outline. */
  readonly layers?: string | readonly string[];
  /** A custom property: tiles for which it is true block their cell, in any layer. */
  readonly property?: string;
  /** Tiles that have collision shapes block with those alone: everywhere if `true`, or in the named layers. */
  readonly shapes?: boolean | string | readonly string[];
  /** Layers whose tiles and objects are the floor. By default it is the map's rectangle. */
  readonly floor?: string | readonly string[];
  /** Layer name -> the area type, 0 to 254, of the floor under its tiles and objects. The upper layer wins. */
  readonly areas?: Readonly<Record<string, number>>;
  /** External tilesets and templates. They are asked for only if the result depends on them. */
  readonly files?: FileSource;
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

/** Gives for each layer what blocks the way in it. */
export function selectObstacles(
  layers: readonly Layer[],
  palette: Palette,
  options: TiledOptions,
): (layer: Layer) => Selection {
  const { property, shapes, floor } = options;
  if ([options.layers, property, shapes, floor].every((option) => option === undefined)) {
    return selectByConvention(layers, palette);
  }
  const solid = new Set(findLayers(layers, options.layers, 'options.layers'));
  const shaped = new Set(
    shapes === true ? layers : findLayers(layers, shapes === false ? [] : shapes, 'options.shapes'),
  );
  if (property !== undefined) {
    if (typeof property !== 'string') refuse('options.property', property, "a tile property's name");
    const known = listProperties(palette);
    if (!known.includes(property)) rejectName('tile property', property, known);
  }
  const properties = property === undefined ? [] : [property];
  return (layer) => ({ everything: solid.has(layer), properties, shapes: shaped.has(layer) });
}

function listTiles(palette: Palette) {
  return [...new Set(palette.map(({ load }) => load()))].flatMap(({ tiles }) => [...tiles.values()]);
}

function listProperties(palette: Palette): string[] {
  return [...new Set(listTiles(palette).flatMap(({ properties }) => [...properties.keys()]))];
}

function isSolidByConvention({ path, lineage }: Layer): boolean {
  const properties = lineage.flatMap((source) => [...readProperties(get(source, 'properties'))]);
  return path.some(soundsSolid) || properties.some(([name, isTrue]) => isTrue && soundsSolid(name));
}

function selectByConvention(layers: readonly Layer[], palette: Palette): (layer: Layer) => Selection {
  const solid = new Set(layers.filter(isSolidByConvention));
  const properties = listProperties(palette).filter(soundsSolid);
  if (solid.size === 0 && properties.length === 0 && listTiles(palette).every(({ shapes }) => shapes.length === 0)) {
    const choices = `a layer (${listNames(layers.map(fullName))}) or a tile property (${listNames(listProperties(palette))})`;
    throw new NavError('NOT_FOUND', `Nothing in the map is marked as solid; name ${choices}.`);
  }
  return (layer) => ({ everything: solid.has(layer), properties, shapes: true });
}
