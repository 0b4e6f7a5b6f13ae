// The forest that tells the groups for every width cannot follow an edit. So each width in use has its own labels,
// which an edit repairs by searching outward from what changed until the searches meet (Even and Shiloach, 1981).
import { resized } from '../../../primitives/arrays.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { addSlot, clearSlots, createSlotSet, hasSlot, type SlotSet } from '../../../primitives/slot-set.js';
import type { Floor, GroupForest } from '../../graph/graph.js';
import { buildGroupForest } from '../../graph/groups.js';
import { isVacant } from '../../mesh.js';

interface Labelling {
  readonly widthSq: number;
  /** No edge's square lies between these two, so the labels hold for any width above the first, up to the second. */
  narrowerSq: number;
  widerSq: number;
  /** Triangle -> its group, or -1 if it is vacant. */
  labels: Int32Array;
  /** Group -> how many triangles it has. */
  readonly sizes: number[];
  readonly freeLabels: number[];
  /** How many repairs there have been since it was last used. */
  idleness: number;
}

export interface LiveGroups extends GroupForest {
  floor: Floor;
  /** The forest, for when too many widths are in use. It is empty after a repair. */
  parents: Int32Array;
  widthsSq: Float64Array;
  labellings: Labelling[];
  /** Working space: the triangles that a search has reached, and which search that was. */
  readonly reached: SlotSet;
  finders: Int32Array;
}

/** Searches from many seeds, which merge when they meet. Each is numbered by its seed's place in `reached`. */
interface Searches {
  /** Search -> one that it has merged into, or itself. */
  readonly leaders: Int32Array;
  /** Search -> how many of its triangles are yet to be looked beyond. */
  readonly backlogs: Int32Array;
}

const MAX_WIDTHS = 12;
/** After this many repairs with no use, labelling anew would have cost less than keeping up. */
const MAX_IDLENESS = 256;
/** After this many, labels give way to those for another width. */
const SPARE_IDLENESS = 64;

export function createLiveGroups(floor: Floor): LiveGroups {
  return {
    floor,
    parents: new Int32Array(0),
    widthsSq: new Float64Array(0),
    labellings: [],
    reached: createSlotSet(),
    finders: new Int32Array(0),
    labelsFor(widthSq) {
      return labelsFor(this, widthSq);
    },
  };
}

function labelsFor(groups: LiveGroups, widthSq: number): Int32Array | null {
  const { floor } = groups;
  for (const labelling of groups.labellings) {
    if (widthSq <= labelling.narrowerSq || widthSq > labelling.widerSq) continue;
    labelling.idleness = 0;
    return labelling.labels;
  }
  if (groups.parents.length > 0) return null;
  if (groups.labellings.length === MAX_WIDTHS) dropIdle(groups, SPARE_IDLENESS);
  if (groups.labellings.length === MAX_WIDTHS) {
    Object.assign(groups, buildGroupForest(floor));
    return null;
  }
  const labels = new Int32Array(floor.twins.length / 3).fill(-1);
  const labelling = { widthSq, narrowerSq: -1, widerSq: Infinity, labels, sizes: [], freeLabels: [], idleness: 0 };
  for (let tri = 0; tri < labels.length; tri++) {
    narrowRange(labelling, floor, tri);
    if (labels[tri] < 0 && !isVacant(floor, tri)) spreadLabel(labelling, floor, tri, takeLabel(labelling));
  }
  groups.labellings.push(labelling);
  return labels;
}

/** The slots must include both sides of every edge that has changed. */
export function repairGroups(groups: LiveGroups, slots: readonly number[]): void {
  const { floor } = groups;
  if (groups.parents.length > 0) {
    groups.parents = new Int32Array(0);
    groups.widthsSq = new Float64Array(0);
  }
  dropIdle(groups, MAX_IDLENESS);
  if (groups.labellings.length > 0) groups.finders = resized(groups.finders, floor.twins.length / 3);
  for (const labelling of groups.labellings) {
    labelling.idleness++;
    labelling.labels = resized(labelling.labels, floor.twins.length / 3, -1);
    repairLabels(groups, labelling, floor, slots);
  }
}

function dropIdle(groups: LiveGroups, limit: number): void {
  groups.labellings = groups.labellings.filter(({ idleness }) => idleness < limit);
}

function repairLabels(groups: LiveGroups, labelling: Labelling, floor: Floor, slots: readonly number[]): void {
  const { reached, finders } = groups;
  const { labels, sizes, widthSq } = labelling;
  // The seeds are the changed triangles, which lose their labels, and the unchanged ones beside them.
  clearSlots(reached);
  for (const tri of slots) {
    setLabel(labelling, tri, -1);
    narrowRange(labelling, floor, tri);
    if (!isVacant(floor, tri)) addSlot(reached, tri);
  }
  const changedCount = reached.items.length;
  for (let i = 0; i < changedCount; i++) {
    for (let edge = 3 * reached.items[i], end = edge + 3; edge < end; edge++) {
      if (isWide(floor, edge, widthSq)) addSlot(reached, triangleOf(floor.twins[edge]));
    }
  }
  const seeds = reached.items.slice();
  const leaders = new Int32Array(seeds.length);
  for (let search = 0; search < seeds.length; search++) leaders[search] = finders[seeds[search]] = search;
  const searches = { leaders, backlogs: new Int32Array(seeds.length).fill(1) };
  let done = 0;
  do {
    const end = done === 0 ? seeds.length : 2 * done;
    for (; done < end && done < reached.items.length; done++) lookBeyond(groups, searches, floor, done, widthSq);
  } while (isInDoubt(searches, seeds, labels));

  // A search that has not run out keeps the label of the largest old group that it holds. Any other is a whole group.
  const kept = new Int32Array(seeds.length).fill(-1);
  for (let search = changedCount; search < seeds.length; search++) {
    const leader = leaderOf(searches, search);
    const label = labels[seeds[search]];
    if (searches.backlogs[leader] > 0 && (kept[leader] < 0 || sizes[label] > sizes[kept[leader]])) kept[leader] = label;
  }
  for (let search = 0; search < seeds.length; search++) {
    const leader = leaderOf(searches, search);
    if (kept[leader] < 0) kept[leader] = takeLabel(labelling);
    if (labels[seeds[search]] !== kept[leader]) spreadLabel(labelling, floor, seeds[search], kept[leader]);
  }
}

function lookBeyond({ reached, finders }: LiveGroups, searches: Searches, floor: Floor, at: number, widthSq: number) {
  const { leaders, backlogs } = searches;
  const tri = reached.items[at];
  const leader = leaderOf(searches, finders[tri]);
  backlogs[leader]--;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    if (!isWide(floor, edge, widthSq)) continue;
    const behind = triangleOf(floor.twins[edge]);
    if (hasSlot(reached, behind)) {
      const other = leaderOf(searches, finders[behind]);
      if (other !== leader) backlogs[leader] += backlogs[other];
      leaders[other] = leader;
    } else {
      addSlot(reached, behind);
      finders[behind] = leader;
      backlogs[leader]++;
    }
  }
}

function leaderOf({ leaders }: Searches, search: number): number {
  let leader = search;
  while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
  return leader;
}

/** Whether two searches that could still meet hold parts of one old group. */
function isInDoubt(searches: Searches, seeds: readonly number[], labels: Int32Array): boolean {
  const holders = new Map<number, number>();
  return seeds.some((seed, search) => {
    const leader = leaderOf(searches, search);
    if (labels[seed] < 0 || searches.backlogs[leader] === 0) return false;
    const holder = holders.get(labels[seed]) ?? leader;
    holders.set(labels[seed], holder);
    return holder !== leader;
  });
}

function narrowRange(labelling: Labelling, floor: Floor, tri: number): void {
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const edgeSq = widthSqOf(floor, edge);
    if (edgeSq < labelling.widthSq) labelling.narrowerSq = Math.max(labelling.narrowerSq, edgeSq);
    else labelling.widerSq = Math.min(labelling.widerSq, edgeSq);
  }
}

function isWide(floor: Floor, edge: number, widthSq: number): boolean {
  return widthSqOf(floor, edge) >= widthSq;
}

/** -1 at a wall. */
function widthSqOf({ vertices, triangles, twins }: Floor, edge: number): number {
  if (twins[edge] < 0) return -1;
  const dx = vertices[2 * triangles[edge]] - vertices[2 * triangles[twins[edge]]];
  const dy = vertices[2 * triangles[edge] + 1] - vertices[2 * triangles[twins[edge]] + 1];
  return dx * dx + dy * dy;
}

/** Gives a label to a triangle, and to all that it reaches without meeting that label. */
function spreadLabel(labelling: Labelling, floor: Floor, first: number, label: number): void {
  const stack = [first];
  setLabel(labelling, first, label);
  for (let tri = stack.pop(); tri !== undefined; tri = stack.pop()) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const behind = triangleOf(floor.twins[edge]);
      if (labelling.labels[behind] === label || !isWide(floor, edge, labelling.widthSq)) continue;
      setLabel(labelling, behind, label);
      stack.push(behind);
    }
  }
}

function takeLabel({ sizes, freeLabels }: Labelling): number {
  return freeLabels.pop() ?? sizes.push(0) - 1;
}

function setLabel({ labels, sizes, freeLabels }: Labelling, tri: number, label: number): void {
  if (labels[tri] >= 0 && --sizes[labels[tri]] === 0) freeLabels.push(labels[tri]);
  if (label >= 0) sizes[label]++;
  labels[tri] = label;
}
