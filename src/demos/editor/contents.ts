// A glance into a file, for what its reader can be told to pick. Faults in the file are the reader's to report.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { TextFile } from 'bitnav';

/** A part of a Tiled, LDtk or glTF file. */
interface Part {
  readonly name?: string;
  readonly identifier?: string;
  readonly type?: string;
  readonly __type?: string;
  readonly value?: unknown;
  readonly worldDepth?: number;
  readonly defs?: Part;
  readonly layers?: Part[];
  readonly levels?: Part[];
  readonly worlds?: Part[];
  readonly nodes?: Part[];
  readonly mesh?: number;
  readonly children?: number[];
  readonly asset?: unknown;
  /** The path of an external tileset. */
  readonly source?: string;
  /** Tile -> name -> value, as Tiled wrote it before 1.2. */
  readonly tileproperties?: Record<string, object>;
}

type Companions = ReadonlyMap<string, TextFile>;

export type Contents =
  | { kind: 'tiled'; layers: string[]; properties: string[] }
  /** `levelSets` has a label and the levels for each world, depth and single level. */
  | { kind: 'ldtk'; layers: string[]; levelSets: [string, string[]][] }
  | { kind: 'surface'; nodes: string[] }
  | { kind: 'fixture' | 'other' };

/** A GLB's header ends with the length and the type of its first chunk, which is the JSON. */
const GLB_JSON_LENGTH_AT = 12;
const GLB_JSON_AT = 20;

/** `companions` are the files beside it by bare name, among which are its tilesets. */
export function contentsOf(name: string, file: TextFile, companions?: Companions): Contents {
  if (/\.obj$/i.test(name)) return { kind: 'surface', nodes: [] };
  try {
    const root = outlineOf(name, file);
    if (root.asset) return { kind: 'surface', nodes: nodeNames(root) };
    if (root.defs) return { kind: 'ldtk', layers: intGridNames(root.defs), levelSets: levelSets(root) };
    if (root.layers)
      return { kind: 'tiled', layers: distinct(layerNames(root)), properties: flagNames(root, companions) };
    return { kind: 'perimeters' in root || 'outer_polygon' in root ? 'fixture' : 'other' };
  } catch {
    return { kind: 'other' };
  }
}

function outlineOf(name: string, file: TextFile): Part {
  const text = typeof file === 'string' ? file : legacyHookDecode(textBytes(name, new Uint8Array(file)));
  return text.trimStart().startsWith('<') ? outlineOfXml(parseXml(text.trim()).root as XmlElement) : JSON.parse(text);
}

function textBytes(name: string, bytes: Uint8Array): Uint8Array {
  if (!/\.glb$/i.test(name)) return bytes;
  return bytes.subarray(GLB_JSON_AT, GLB_JSON_AT + new DataView(bytes.buffer).getUint32(GLB_JSON_LENGTH_AT, true));
}

/** Tiled's XML in the shape of its JSON, as far as names go. */
function outlineOfXml({ name: tag, attributes, children }: XmlElement): Part & { parts: Part[] } {
  const parts = children.filter((child) => child instanceof XmlElement).map(outlineOfXml);
  const holdsLayers = tag === 'map' || tag === 'group';
  const layers = holdsLayers ? parts.filter(({ type }) => /^(layer|objectgroup|group)$/.test(type ?? '')) : undefined;
  return {
    name: attributes.name,
    type: tag,
    source: attributes.source,
    value: attributes.value,
    layers,
    parts,
  };
}

function layerNames({ layers = [] }: Part, group = ''): string[] {
  return layers
    .filter(({ type }) => type !== 'imagelayer')
    .flatMap((layer) => [group + layer.name, ...layerNames(layer, `${group}${layer.name}/`)]);
}

/** The custom properties that are true anywhere in a map or in the tilesets that it names. */
function flagNames(map: Part, companions?: Companions): string[] {
  const names = new Set<string>();
  const tilesets = new Set<string>();
  function visit(part: unknown): void {
    if (typeof part !== 'object' || part === null) return;
    const { name, value, source, tileproperties = {} } = part as Part;
    const properties = [
      [name, value] as const,
      ...Object.values(tileproperties).flatMap((tile) => Object.entries(tile)),
    ];
    for (const [property, flag] of properties) if (property && String(flag) === 'true') names.add(property);
    if (typeof source === 'string') tilesets.add(source.replace(/.*[\\/]/, ''));
    for (const member of Object.values(part)) visit(member);
  }
  visit(map);
  for (const [name, file] of companions ?? []) if (tilesets.has(name)) visit(outlineOf(name, file));
  return [...names];
}

function intGridNames({ layers = [] }: Part): string[] {
  return distinct(layers.filter((layer) => layer.__type === 'IntGrid').map((layer) => layer.identifier));
}

function levelSets(project: Part): [string, string[]][] {
  const namesOf = (levels: Part[]) => distinct(levels.map((level) => level.identifier));
  return [project, ...(project.worlds ?? [])].flatMap(({ identifier: world, levels = [] }) => {
    const depths = [...new Set(levels.map((level) => level.worldDepth ?? 0))].sort((a, b) => a - b);
    const atDepth = (depth: number) => namesOf(levels.filter((level) => (level.worldDepth ?? 0) === depth));
    const sets: [string, string[]][] = [];
    if (depths.length > 1)
      for (const depth of depths) sets.push([`${world ? `${world}, depth` : 'Depth'} ${depth}`, atDepth(depth)]);
    else if (world) sets.push([world, namesOf(levels)]);
    for (const name of namesOf(levels)) sets.push([name, [name]]);
    return sets;
  });
}

/** Lights and cameras are nodes too, but have no floor. */
function nodeNames({ nodes = [] }: Part): string[] {
  return distinct(nodes.filter(({ mesh, children }) => mesh !== undefined || children?.length).map(({ name }) => name));
}

function distinct(names: (string | undefined)[]): string[] {
  return [...new Set(names)].filter((name) => typeof name === 'string');
}
