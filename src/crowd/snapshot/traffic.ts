// Traffic's part of a snapshot. Counts, claims and the agenda follow from what is saved here.
import type { Aside, Closure, Delay, Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { createTolls, type Gate, setToll } from '../../geometry/navmesh/passages/tolls.js';
import { enterAgenda } from '../../systems/traffic/agenda.js';
import { addBooking, wayOf } from '../../systems/traffic/bookings.js';
import { STUCK_SECONDS } from '../../systems/traffic/delays.js';
import { type Column, namesOf, type Tables, TRAFFIC } from './schema.js';

type Name = keyof typeof TRAFFIC;
type Entry<Table extends Name> = Record<keyof Tables[Table], number>;
export type TrafficEntries = { [Table in Name]: Entry<Table>[] };

export function countTraffic(entries?: TrafficEntries): Record<Name, number> {
  return Object.fromEntries(namesOf(TRAFFIC).map((name) => [name, entries?.[name].length ?? 0])) as Record<
    Name,
    number
  >;
}

/** A map's order depends on its history, which the bytes may not. */
function inOrder<Value>(map: ReadonlyMap<number, Value>): [number, Value][] {
  return [...map].sort(([one], [other]) => one - other);
}

export function listTraffic({ traffic, searches }: CrowdState): TrafficEntries {
  const [trips, asides] = [inOrder(traffic.trips), inOrder(traffic.asides)];
  const bookings = trips.flatMap(([, trip]) => trip.bookings);
  const ways = new Map([...new Set(bookings.map(({ way }) => way))].map((way, index) => [way, index]));
  const tolls = searches.current < 0 ? null : searches.request.tolls;
  return {
    ways: [...ways.keys()].map((way) => ({ ...way, oncomingKey: way.oncoming.key })),
    mouths: [...ways.keys()].flatMap(({ entry, exit }) => [entry, exit]),
    trips: trips.map(([id, trip]) => ({ ...trip, id, bookingCount: trip.bookings.length })),
    bookings: bookings.map((booking) => ({ ...booking, way: ways.get(booking.way) ?? 0 })),
    asides: asides.map(([id, aside]) => ({
      ...aside,
      id,
      pathCount: aside.path.length,
      trailCount: aside.trail.length,
    })),
    asidePoints: asides.flatMap(([, { path, trail }]) => [...path, ...trail]),
    delays: inOrder(traffic.delays).map(([id, delay]) => ({ ...delay, id })),
    closures: traffic.closures,
    standoffs: traffic.standoffs,
    tolls: tolls ? inOrder(tolls.charges).map(([, { gate, toll }]) => ({ ...gate, toll, width: tolls.width })) : [],
  };
}

export function saveTraffic(entries: TrafficEntries, tables: Tables): void {
  for (const name of namesOf(TRAFFIC)) {
    const rows = entries[name] as Record<string, number>[];
    if (rows.length === 0) continue;
    for (const [field, column] of Object.entries<Column>(tables[name])) {
      for (let row = 0; row < rows.length; row++) column[row] = rows[row][field];
    }
  }
}

function readEntries<Table extends Name>(tables: Tables, name: Table): Entry<Table>[] {
  if (Object.values<Column>(tables[name])[0].length === 0) return [];
  const columns = Object.entries<Column>(tables[name]);
  const entryAt = (row: number) => Object.fromEntries(columns.map(([field, column]) => [field, column[row]]));
  return Array.from(columns[0][1], (_, row) => entryAt(row) as Entry<Table>);
}

/** Hands out a list's items, a run at a time. */
function dealerOf<Item>(items: Item[]): (count: number) => Item[] {
  let end = 0;
  return (count) => {
    end += count;
    return items.slice(end - count, end);
  };
}

/** `present` maps a saved id to today's. */
export function restoreTraffic(
  crowd: CrowdState,
  tables: Tables,
  ids: Int32Array,
  present: (id: number) => number,
): void {
  const { traffic, agents } = crowd;
  for (const each of [traffic.ways, traffic.trips, traffic.asides, traffic.delays, traffic.stuck]) each.clear();
  traffic.agenda.size = traffic.tollRadius = 0;
  for (const id of ids) if (agents.dueAt[id] !== 0) enterAgenda(crowd, id);

  const mouths: Gate[] = readEntries(tables, 'mouths');
  const ways: Way[] = readEntries(tables, 'ways').map((way, i) =>
    wayOf(traffic, { ...way, entry: mouths[2 * i], exit: mouths[2 * i + 1] }),
  );
  const takeBookings = dealerOf(readEntries(tables, 'bookings'));
  for (const { id: saved, bookingCount, ...trip } of readEntries(tables, 'trips')) {
    const id = present(saved);
    const bookings = takeBookings(bookingCount).map((each) =>
      addBooking(traffic, { ...each, id, way: ways[each.way] }),
    );
    traffic.trips.set(id, { bookings, ...trip });
  }
  const takePoints = dealerOf(readEntries(tables, 'asidePoints'));
  for (const { id, pathCount, trailCount, ...saved } of readEntries(tables, 'asides')) {
    const aside: Aside = {
      ...saved,
      other: present(saved.other),
      path: takePoints(pathCount),
      trail: takePoints(trailCount),
    };
    traffic.asides.set(present(id), aside);
  }
  for (const { id, ...saved } of readEntries(tables, 'delays')) {
    const delay: Delay = { ...saved, blocker: present(saved.blocker) };
    traffic.delays.set(present(id), delay);
    if (delay.seconds >= STUCK_SECONDS) traffic.stuck.add(present(id));
  }
  traffic.closures = readEntries(tables, 'closures').map(
    (each): Closure => ({ ...each, blocker: present(each.blocker) }),
  );

  traffic.standoffs = readEntries(tables, 'standoffs');

  const charges = readEntries(tables, 'tolls');
  const tolls = createTolls(charges[0]?.width ?? 0);
  for (const gate of charges) setToll(tolls, gate, gate.toll);
  crowd.searches.request.tolls = charges.length > 0 ? tolls : null;
}
