// The tree of nodes, and where it puts each mesh.
import { show } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { asString, type Field, failAt, get, isPresent, itemAt, itemsOf, membersOf } from '../json.js';
import { listNames } from '../text.js';
import { type Document, follow } from './container.js';
import { compose, IDENTITY, type Transform } from './transform.js';

export interface PlacedMesh {
  readonly mesh: Field;
  readonly transform: Transform;
}

/** The meshes in and under the nodes of that name, or with no name, those of the default scene. */
export function placeMeshes(document: Document, name: string | undefined): PlacedMesh[] {
  const nodes = itemsOf(get(document.root, 'nodes'));
  const nameOf = (node: Field) => asString(get(node, 'name'), '');
  if (name !== undefined && !nodes.some((node) => nameOf(node) === name)) {
    const names = listNames(nodes.map(nameOf).filter(Boolean));
    throw new NavError('NOT_FOUND', `There is no node ${show(name)}; the named nodes are: ${names}.`);
  }
  const roots = (name === undefined && rootsOfScene(document)) || nodesWithNoParent(document, nodes);
  const visits = roots.map((node) => ({ node, parent: IDENTITY, isChosen: name === undefined }));
  const seen = new Set<Field['key']>();
  const placed: PlacedMesh[] = [];
  for (const { node, parent, isChosen: isParentChosen } of visits) {
    if (seen.has(node.key)) failAt(node, 'INVALID_FILE', 'has two parents, or is its own ancestor');
    seen.add(node.key);
    const transform = compose(parent, node);
    const isChosen = isParentChosen || nameOf(node) === name;
    for (const child of childrenOf(document, node)) visits.push({ node: child, parent: transform, isChosen });
    if (!isChosen || !isPresent(get(node, 'mesh'))) continue;
    const instancing = membersOf(get(node, 'extensions')).find(({ key }) => key === 'EXT_mesh_gpu_instancing');
    if (instancing) failAt(instancing, 'UNSUPPORTED', 'repeats a mesh; export without GPU instances');
    placed.push({ mesh: follow(document, 'meshes', get(node, 'mesh')), transform });
  }
  return placed;
}

function childrenOf(document: Document, owner: Field, key = 'children'): Field[] {
  return itemsOf(get(owner, key)).map((child) => follow(document, 'nodes', child));
}

/** Null if the file has no scene. */
function rootsOfScene(document: Document): Field[] | null {
  const scenes = get(document.root, 'scenes');
  if (itemsOf(scenes).length === 0) return null;
  const chosen = get(document.root, 'scene');
  return childrenOf(document, isPresent(chosen) ? follow(document, 'scenes', chosen) : itemAt(scenes, 0), 'nodes');
}

function nodesWithNoParent(document: Document, nodes: Field[]): Field[] {
  const children = new Set(nodes.flatMap((node) => childrenOf(document, node)).map(({ key }) => key));
  return nodes.filter(({ key }) => !children.has(key));
}
