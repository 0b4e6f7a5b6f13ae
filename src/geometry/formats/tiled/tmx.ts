// Turns Tiled's XML (maps, tilesets, templates) into the shape of its JSON, so that one reader serves both.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { NavError } from '../../primitives/errors.js';
import { describeLine, type Field, parseJson } from '../json.js';
import { checkLimit, lineAt, parseDecimal, rejectFile } from '../text.js';

export const MAX_NESTING = 100;

const TEXT_ATTRIBUTE = /^(?:class|name|source|template|type|value)$/;
const LAYER_TYPES: ReadonlyMap<string, string> = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

type Converted = Record<string, unknown>;
/** Each converted object -> the element that it came from. */
type Sources = Map<unknown, XmlElement>;

/** Parses a file of Tiled's, whether XML or JSON. */
export function parseTiledFile(text: string, fileName?: string): Field {
  if (!/^\s*</.test(text)) return parseJson(text, fileName);
  // The declaration may not follow blank lines, and says nothing that is still needed.
  const xml = text.replace(/^(\s*)<\?xml\s[^>\n]*\?>/, '$1');
  const root = parseRoot(xml, fileName);
  const sources: Sources = new Map();
  const describe = (field: Field): string => {
    let holder = field;
    while (holder.parent && !sources.has(holder.value)) holder = holder.parent;
    const { name, start } = sources.get(holder.value) ?? root;
    const key = typeof field.key === 'number' ? `item ${field.key}` : field.key;
    return `${describeLine(lineAt(xml, start), fileName)}: ${holder === field ? '' : `${key} of `}<${name}>`;
  };
  const value = convert(root, sources, 0);
  value.type = root.name;
  return { value, parent: null, key: '', describe };
}

/** The parser expands no entities of a document's own and fetches nothing. */
function parseRoot(xml: string, fileName: string | undefined): XmlElement {
  try {
    return parseXml(xml, { includeOffsets: true }).root as XmlElement;
  } catch (cause) {
    if (!(cause instanceof XmlError)) {
      throw new NavError('LIMIT_EXCEEDED', `The XML is nested more than ${MAX_NESTING} deep.`, { cause });
    }
    const problem = cause.message.split(' (line ')[0].slice(0, 100);
    return rejectFile(describeLine(cause.line, fileName), `the XML is malformed (${problem})`);
  }
}

/** What is no number stays text, for the reader to report. */
function toNumber(word: string): number | string {
  const value = parseDecimal(word.trim());
  return Number.isNaN(value) ? word : value;
}

function elementsOf(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement);
}

function convert(element: XmlElement, sources: Sources, depth: number): Converted {
  checkLimit('The XML', depth, MAX_NESTING, 'levels of nesting');
  const result: Converted = Object.create(null);
  sources.set(result, element);
  for (const [key, word] of Object.entries(element.attributes)) {
    result[key] = TEXT_ATTRIBUTE.test(key) ? word : toNumber(word);
  }
  if (element.name === 'map' || element.name === 'group') result.layers = [];
  for (const child of elementsOf(element)) adopt(result, element.name, child, sources, depth + 1);
  return result;
}

function append(parent: Converted, key: string, item: Converted): void {
  const list = parent[key];
  if (Array.isArray(list)) list.push(item);
  else parent[key] = [item];
}

/** Files `child` under the key that the JSON format gives it. */
function adopt(parent: Converted, parentName: string, child: XmlElement, sources: Sources, depth: number): void {
  const { name, attributes } = child;
  const layerType = parentName === 'tile' ? undefined : LAYER_TYPES.get(name);
  const converted = () => convert(child, sources, depth);
  if (layerType) append(parent, 'layers', Object.assign(converted(), { type: layerType }));
  else if (name === 'data') adoptTiles(parent, child, sources);
  else if (name === 'polygon' || name === 'polyline') parent[name] = splitPoints(attributes.points ?? '');
  else if (name === 'properties')
    parent.properties = elementsOf(child).map((item) => convert(item, sources, depth + 1));
  else if (name === 'image') {
    const { width, height } = converted();
    Object.assign(parent, { imagewidth: width, imageheight: height });
  } else if (parentName !== 'template' && /^(?:tileset|tile|object)$/.test(name))
    append(parent, `${name}s`, converted());
  else parent[name] = converted();
}

function splitPoints(points: string): Converted[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...rest] = pair.split(',');
    return { x: toNumber(x), y: toNumber(rest.join(',')) };
  });
}

function adoptTiles(layer: Converted, data: XmlElement, sources: Sources): void {
  const { encoding, compression } = data.attributes;
  const tilesOf = (holder: XmlElement) => {
    if (encoding === undefined) return elementsOf(holder).map((tile) => toNumber(tile.attributes.gid ?? '0'));
    return encoding === 'csv' ? (holder.text.match(/[^,\s]+/g) ?? []).map(toNumber) : holder.text;
  };
  const chunks = elementsOf(data).filter(({ name }) => name === 'chunk');
  Object.assign(layer, { encoding, compression });
  if (chunks.length === 0) layer.data = tilesOf(data);
  for (const element of chunks) {
    const attributes = Object.entries(element.attributes).map(([key, word]) => [key, toNumber(word)]);
    const chunk = { ...Object.fromEntries(attributes), data: tilesOf(element) };
    sources.set(chunk, element);
    append(layer, 'chunks', chunk);
  }
}
