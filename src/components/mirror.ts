// The mover cannot address the game's arrays, so it has a mirror of each. A difference between the two is a write.
import { Limit, Written } from '../kernel/constants.js';
import { allocate } from '../kernel/heap.js';
import { chunksFor, type Mover, rowAt, runPhase } from '../kernel/mover.js';
import type { AdoptedComponents, CrowdComponents, NumberColumn } from './components.js';

type Column = NumberColumn | Int32Array | Uint8Array;
type View = Exclude<Column, number[]>;
type ViewType = { new (buffer: ArrayBuffer, at: number, length: number): View; BYTES_PER_ELEMENT: number };

function columnsOf(components: CrowdComponents) {
  const { Position, Elevation, Velocity, DesiredVelocity, Heading, Avoidance, Goal } = components;
  return {
    positionX: [Position.x, Written.Position],
    positionY: [Position.y, Written.Position],
    elevation: [Elevation.value, Written.Position],
    velocityX: [Velocity.x, Written.Velocity],
    velocityY: [Velocity.y, Written.Velocity],
    desiredX: [DesiredVelocity.x, Written.DesiredVelocity],
    desiredY: [DesiredVelocity.y, Written.DesiredVelocity],
    headingX: [Heading.x, Written.Heading],
    headingY: [Heading.y, Written.Heading],
    radius: [components.Radius.value, Written.Body],
    maxSpeed: [components.MaxSpeed.value, Written.Body],
    maxAcceleration: [components.MaxAcceleration.value, Written.Body],
    turnRate: [components.TurnRate.value, Written.Body],
    priority: [Avoidance.priority, Written.Body],
    immovable: [Avoidance.immovable, Written.Body],
    layers: [Avoidance.layers, Written.Body],
    mask: [Avoidance.mask, Written.Body],
    goalX: [Goal.x, Written.Goal],
    goalY: [Goal.y, Written.Goal],
    goalZ: [Goal.z, Written.Goal],
    arriveRadius: [Goal.arriveRadius, Written.Goal],
  } satisfies Record<string, [Column, Written]>;
}

export type ColumnName = keyof ReturnType<typeof columnsOf>;

/** The values that the crowd has taken in, by id. With them lie the id that each follows, and its profile. */
export type Taken = Record<ColumnName | 'leader' | 'profile', View>;

export interface MirroredColumn {
  readonly name: ColumnName;
  readonly component: Column;
  readonly what: Written;
  readonly Type: ViewType;
  readonly at: number;
  /** It means nothing on a flat mesh. */
  readonly isHeight: boolean;
  /** The first `span` entries of the component, of its mirror and of the staging area. Null for a plain array. */
  bulk: { component: View; mirror: View; staging: View } | null;
}

export interface Mirror {
  readonly mover: Mover;
  readonly capacity: number;
  readonly columns: readonly MirroredColumn[];
  /** No agent has had an id this high. */
  span: number;
  /** The views below are of this state of the memory. Null when they must be made again. */
  viewed: Uint8Array | null;
  taken: Taken;
}

/** With fewer agents than one in this many ids, they are copied one by one. */
const SPARSE = 24;
/** Ids that are compared at once, so that their copy stays in the nearest cache. */
const PIECE = 2048;
const SPAN_STEP = 64;

export function createMirror(
  mover: Mover,
  components: CrowdComponents,
  capacity: number,
  adopted: AdoptedComponents,
): Mirror {
  const entries = Object.entries(columnsOf(components)) as [ColumnName, [Column, Written]][];
  const typeOf = (column: Column) => (Array.isArray(column) ? Float64Array : column.constructor) as ViewType;
  const sizes = entries.map(([name, [column]]) => [name, capacity * typeOf(column).BYTES_PER_ELEMENT]);
  const addresses = allocate(mover.heap, { ...Object.fromEntries(sizes), leader: 4 * capacity, profile: 4 * capacity });
  for (const name in addresses) if (name in mover.settings) Object.assign(mover.settings, { [name]: addresses[name] });
  const { Position, Velocity } = components;
  [Position.x, Position.y, Velocity.x, Velocity.y].forEach((column, bit) => {
    if (column instanceof Float32Array) mover.settings.singles |= 1 << bit;
  });
  const columns = entries.map(([name, [component, what]]) => {
    const isHeight = name === 'elevation' || name === 'goalZ';
    return { name, component, what, Type: typeOf(component), at: addresses[name], isHeight, bulk: null };
  });
  const foreign = Object.values(adopted).flatMap((component) => (component ? [component.x, component.y] : []));
  for (const { component, at } of columns) {
    mover.watched.push(foreign.includes(component as NumberColumn) ? null : { values: component as View, mirror: at });
  }
  return { mover, capacity, columns, span: 0, viewed: null, taken: {} as Taken };
}

/** Keep the result no longer than the mover's memory stays as it is: see `Heap`. */
export function takenOf({ mirror }: { mirror: Mirror }): Taken {
  if (mirror.viewed !== mirror.mover.heap.bytes) makeViews(mirror);
  return mirror.taken;
}

function makeViews(mirror: Mirror): void {
  const { capacity, span } = mirror;
  const { heap, settings } = mirror.mover;
  const { buffer } = heap.memory;
  const views = mirror.columns.map((column) => {
    const { component, Type, at } = column;
    const staging = new Type(buffer, settings.scratch, span);
    column.bulk = Array.isArray(component)
      ? null
      : { component: component.subarray(0, span), mirror: new Type(buffer, at, span), staging };
    return [column.name, new Type(buffer, at, capacity)];
  });
  const [leader, profile] = [settings.leader, settings.profile].map((at) => new Int32Array(buffer, at, capacity));
  mirror.taken = Object.fromEntries([...views, ['leader', leader], ['profile', profile]]);
  mirror.viewed = heap.bytes;
}

export function coverId(mirror: Mirror, id: number): void {
  if (id < mirror.span) return;
  mirror.span = Math.min(mirror.capacity, id + SPAN_STEP + (id >> 4));
  mirror.viewed = null;
}

function isDense({ mover, span }: Mirror): boolean {
  return span <= SPARSE * (mover.settings.rowCount + SPAN_STEP);
}

function isWanted({ mover }: Mirror, column: MirroredColumn, what: Written): boolean {
  return (column.what & what) !== 0 && !(column.isHeight && mover.settings.heights === 0);
}

/** Marks the agents whose components differ from the mirror. That of `Written.Motion` is brought up to date. */
export function findWrites(crowd: { mirror: Mirror }, what: Written): void {
  const { mirror } = crowd;
  const { mover } = mirror;
  const { columns, span } = mirror;
  let wanted = 0;
  for (let i = 0; i < columns.length; i++) if (isWanted(mirror, columns[i], what)) wanted |= 1 << i;
  const isScreened = isDense(mirror) && mover.runner?.(mover, ['screenColumns'], wanted, chunksFor(span));
  const taken = takenOf(crowd);
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index];
    if (!(wanted & (1 << index))) continue;
    if (column.bulk && isDense(mirror)) {
      if (isScreened) compareScreened(mirror, index);
      else compareIds(mirror, column, 0, span);
      continue;
    }
    const values = taken[column.name];
    for (let i = 0; i < mover.settings.rowCount; i++) {
      const { id } = rowAt(mover, i);
      if (Object.is(column.component[id], values[id])) continue;
      mover.kernel.markWritten(id, column.what);
      if (column.what & Written.Motion) values[id] = column.component[id];
    }
  }
}

/** Compares the runs of chunks in which threads have found the column changed. */
function compareScreened(mirror: Mirror, index: number): void {
  const { heap, settings } = mirror.mover;
  const isChanged = (id: number) =>
    id < mirror.span && heap.ints[(settings.listed >> 2) + id / Limit.Chunk] & (1 << index);
  for (let first = 0, end = 0; first < mirror.span; first = end + Limit.Chunk) {
    for (end = first; isChanged(end); ) end += Limit.Chunk;
    if (end > first) compareIds(mirror, mirror.columns[index], first, Math.min(end, mirror.span));
  }
}

function compareIds(
  { mover, span }: Mirror,
  { bulk, at, Type, what }: MirroredColumn,
  first: number,
  end: number,
): void {
  const shift = 31 - Math.clz32(Type.BYTES_PER_ELEMENT);
  for (; bulk && first < end; first += PIECE) {
    const count = Math.min(PIECE, end - first);
    bulk.staging.set(count === span ? bulk.component : bulk.component.subarray(first, first + count));
    mover.kernel.compareColumn(at, first, count, shift, what);
  }
}

/** Writes the packed results into the components. No code of the game's may have run since `findWrites` on the same ones. */
export function copyOut(crowd: { mirror: Mirror }, what: Written): void {
  const { mirror } = crowd;
  const { settings } = mirror.mover;
  if (what === Written.None) return;
  settings.idSpan = isDense(mirror) ? mirror.span : 0;
  runPhase(mirror.mover, 'publish', what, settings.idSpan || settings.rowCount);
  const taken = takenOf(crowd);
  for (const column of mirror.columns) {
    if (!isWanted(mirror, column, what)) continue;
    if (column.bulk && isDense(mirror)) {
      column.bulk.component.set(column.bulk.mirror);
      continue;
    }
    const values = taken[column.name];
    for (let i = 0; i < mirror.mover.settings.rowCount; i++) {
      const { id } = rowAt(mirror.mover, i);
      column.component[id] = values[id];
    }
  }
}

/** Takes one agent's components into the mirror. */
export function accept(crowd: { mirror: Mirror }, id: number, what: Written): void {
  const taken = takenOf(crowd);
  for (const column of crowd.mirror.columns) if (column.what & what) taken[column.name][id] = column.component[id];
}

/** Puts the mirror's values back in one agent's components. */
export function revert(crowd: { mirror: Mirror }, id: number, what: Written): void {
  const taken = takenOf(crowd);
  for (const column of crowd.mirror.columns) if (column.what & what) column.component[id] = taken[column.name][id];
}
