// A change can only affect the dead ends that it lies in, so those are put back as far as their mouths, and peeled again.
import { isBefore } from '../../../cdt/cdt.js';
import { nextEdge, triangleOf } from '../../../primitives/half-edges.js';
import { addSlot, clearSlots } from '../../../primitives/slot-set.js';
import type { GraphView, LiveGraph } from './live-graph.js';

export function repairDeadEnds(graph: LiveGraph, slots: readonly number[]): void {
  const { view, seen: affected } = graph;
  const { twins, waysOut, throughWays } = view;
  clearSlots(affected);
  for (const slot of slots) addSlot(affected, slot);
  for (const tri of affected.items) {
    if (waysOut[tri] >= 0 && twins[waysOut[tri]] >= 0) addSlot(affected, triangleOf(twins[waysOut[tri]]));
    waysOut[tri] = -1;
  }
  for (let i = 0, count = affected.items.length; i < count; i++) peelFrom(graph, affected.items[i]);
  for (const tri of affected.items) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const twin = twins[edge];
      throughWays[edge] = twin >= 0 && waysOut[triangleOf(twin)] === twin ? -1 : twin;
      if (twin >= 0) throughWays[twin] = waysOut[tri] === edge ? -1 : edge;
    }
  }
}

function peelFrom(graph: LiveGraph, first: number): void {
  const { twins, waysOut } = graph.view;
  for (let tri = first; waysOut[tri] < 0; tri = triangleOf(twins[waysOut[tri]])) {
    let openCount = 0;
    let open = -1;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      if (twins[edge] < 0 || waysOut[triangleOf(twins[edge])] === twins[edge]) continue;
      openCount++;
      open = edge;
    }
    if (openCount === 0) centreRoot(graph, tri);
    if (openCount !== 1) return;
    peel(graph, tri, open);
  }
}

function peel(graph: LiveGraph, tri: number, wayOut: number): void {
  graph.view.waysOut[tri] = wayOut;
  graph.depths[tri] = depthBesides(graph, wayOut);
  addSlot(graph.seen, tri);
}

/** The most triangles in a row beyond the two other sides of a half-edge's triangle. */
function depthBesides(graph: LiveGraph, edge: number): number {
  return Math.max(depthBeyond(graph, nextEdge(edge)), depthBeyond(graph, nextEdge(nextEdge(edge))));
}

function depthBeyond({ view: { twins }, depths }: LiveGraph, edge: number): number {
  return twins[edge] < 0 ? 0 : 1 + depths[triangleOf(twins[edge])];
}

/** Of floor with no loop, one triangle remains. Making it the middle one leaves no trace of the order of peeling. */
function centreRoot(graph: LiveGraph, root: number): void {
  const { view } = graph;
  for (let tri = root, edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const lead = depthBeyond(graph, edge) - depthBesides(graph, edge);
    if (lead < 1 || (lead === 1 && !leadsForward(view, edge))) continue;
    peel(graph, tri, edge);
    tri = triangleOf(view.twins[edge]);
    view.waysOut[tri] = -1;
    addSlot(graph.seen, tri);
    edge = 3 * tri - 1;
  }
}

function leadsForward({ vertices, triangles }: GraphView, edge: number): boolean {
  return isBefore(vertices, triangles[edge], triangles[nextEdge(edge)]);
}
