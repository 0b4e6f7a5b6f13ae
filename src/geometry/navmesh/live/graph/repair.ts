import { packTriangles } from '../../../cdt/zones.js';
import { resized } from '../../../primitives/arrays.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { addSlot, clearSlots } from '../../../primitives/slot-set.js';
import { recordEdit } from '../../edits.js';
import type { SearchGraph } from '../../graph/graph.js';
import { isVacant } from '../../mesh.js';
import type { Live } from '../state.js';
import { repairDeadEnds } from './dead-ends.js';
import { replaceFeet } from './feet.js';
import { repairGroups } from './groups.js';
import { rehouseGuests } from './homes.js';
import { createLiveGraph, type LiveGraph } from './live-graph.js';
import { publishGraph } from './view.js';
import { replaceWalls } from './walls.js';

/** The graph of the whole floor, and 16 with types blocked. */
const MAX_GRAPHS = 65;

export function graphWithout(live: Live, blocks: ((type: number) => number) | null): SearchGraph {
  const { graphs, types } = live;
  if (graphs.length === 0) graphs.push(buildGraph(live, new Uint8Array(256)));
  let at =
    blocks === null ? 0 : graphs.findIndex(({ blocked }) => types.every((type) => blocked[type] === blocks(type)));
  if (at < 0 && blocks !== null) {
    at = Math.min(graphs.length, MAX_GRAPHS - 1);
    graphs[at] = buildGraph(
      live,
      new Uint8Array(256).map((_, type) => blocks(type)),
    );
  }
  if (graphs[at].pending.items.length > 0 && !repairGraph(live, graphs[at]))
    graphs[at] = buildGraph(live, graphs[at].blocked);
  const graph = graphs[at];
  if (at > 1) graphs.splice(1, 0, ...graphs.splice(at, 1));
  return graph.view;
}

function buildGraph(live: Live, blocked: Uint8Array): LiveGraph {
  const graph = createLiveGraph(live, blocked);
  for (let tri = 0; tri < live.triangleCount; tri++) if (!isVacant(live, tri)) addSlot(graph.pending, tri);
  repairGraph(live, graph);
  return graph;
}

/** Returns false if the graph is spoilt, and must be built anew. */
function repairGraph(live: Live, graph: LiveGraph): boolean {
  const { view, pending } = graph;
  const isNew = view.edits.version === 0;
  followMesh(live, graph);
  if (!replaceWalls(live, graph)) return false;
  replaceFeet(graph);
  if (isNew) packTriangles(graph.plane, 1);
  const { slots, vertices } = publishGraph(graph);
  rehouseGuests(live, graph, slots);
  repairDeadEnds(graph, slots);
  repairGroups(view.groups, slots);
  clearSlots(pending);
  const [changed, moved] = isNew ? [[], []] : [slots, vertices];
  const edit = {
    slots: new Int32Array(changed),
    vertices: new Int32Array(moved),
    box: live.bounds,
    closes: true,
    opens: true,
  };
  recordEdit(view.edits, edit);
  return true;
}

function followMesh(live: Live, graph: LiveGraph): void {
  const { view, pending } = graph;
  view.anchors = live.centroids;
  view.types = live.types;
  view.homes = resized(view.homes, live.triangleCount, -1);
  graph.nextGuests = resized(graph.nextGuests, live.triangleCount);
  graph.walls = resized(graph.walls, 6 * live.triangleCount, -1);
  graph.vertexOf = resized(graph.vertexOf, live.vertices.length / 2, -1);
  if (graph === live.graphs[0]) return;
  // A change of type makes or removes walls in the triangles next door too.
  for (let i = 0, count = pending.items.length; i < count; i++) {
    for (let edge = 3 * pending.items[i], end = edge + 3; edge < end; edge++) {
      if (live.twins[edge] >= 0) addSlot(pending, triangleOf(live.twins[edge]));
    }
  }
}
