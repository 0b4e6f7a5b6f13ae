// Phases: plan each move, and list the pairs that could touch.
import { Bytes, Flag, Limit, Work } from '../constants';
import { all, firstLanes, greater, hasFlag, LANES, least, most, pick, withFlag } from './lanes/simd';
import {
  chunkEnd,
  floatAt,
  intAt,
  keepFetched,
  levelAt,
  rowIn,
  rowsAt,
  setInt,
  settings,
  tallyOf,
  tuning,
  work,
} from './memory';
import { addQuery, measureNeighbours, queryAt, queryOfNeighbour } from './neighbours';
import type { Row } from './records.generated';
import { shareOfYielding, squeezesPast } from './right-of-way';
import { GOLDEN, hypot, lengthOf } from './vectors';

@unmanaged
export class Contact {
  first: Row;
  second: Row;
  /** The unit vector from the first to the second, and how far they may close along it. */
  normalX: f32;
  normalY: f32;
  gap: f32;
  rimGap: f32;
  /** The first's share of a correction. */
  share: f32;
  /** The same in the even passes. */
  evenShare: f32;
}

/** Contacts are sought no further than this many radii, however long the step. */
const LONGEST_PROBE: f32 = 16;
const WAKING_GRIPS: f32 = 1.25;
/** Walkers merge when the cosine between their headings is within these. In a file or head-on, neither is behind. */
const MERGE_FROM: f32 = -0.75;
const MERGE_TO: f32 = 0.2;
/** Below 1, so that a higher priority still counts for more. */
const MOST_LEAD: f32 = 0.95;

export function planMoves(chunk: i32): void {
  const dt = all(settings.dt);
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const isMobile = hasFlag(rows.flags, Flag.Mobile);
    const moveX = (rows.velocityX + rows.pushX) * dt;
    const moveY = (rows.velocityY + rows.pushY) * dt;
    const length = lengthOf(moveX, moveY);
    const step = rows.maxSpeed * dt;
    const stride = greater(length, step * all(tuning.maxStride));
    rows.moveX = pick(isMobile, moveX, all(0));
    rows.moveY = pick(isMobile, moveY, all(0));

    // It answers for neighbours that are no faster than it. Those at rest are found by whoever moves, and one that
    // is shoved looks out for itself.
    const left = greater(rows.clearance - all(2) * greater(length, step), all(0));
    const clearance = pick(hasFlag(rows.flags, Flag.Touched), all(0), left);
    const isActive = (length > all(0)) | hasFlag(rows.flags, Flag.Unchecked | Flag.Touched);
    const probes = isActive & (clearance < all(2 * tuning.skin) * rows.radius);
    rows.clearance = clearance;
    // One at rest does not know who is behind it, so its first shove is just enough to wake it. Under pressure
    // even those would add up to a deep overlap, so there it is woken unmoved.
    const isPressed = hasFlag(rows.flags, Flag.Overlapping) | (rows.queueDepth > all(tuning.pressDepth));
    const waking = pick(isPressed, all(0), step * all(WAKING_GRIPS * tuning.gripSpeed));
    rows.maxStride = pick(isActive, stride, waking);
    rows.flags = withFlag(withFlag(rows.flags, Flag.Touched | Flag.Unchecked, firstLanes(0)), Flag.Probing, probes);
  }
}

/** Counts contacts that it has no room for, so that the caller can make room and try again. */
export function listContacts(chunk: i32): void {
  let count = 0;
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.slotCount); slot < end; slot++) {
    setInt(work + Work.Chosen, count, slot);
    count += <i32>((rowIn(settings.slotRows, slot).flags & Flag.Probing) !== 0);
  }
  for (let i = 0; i < count; i++) {
    const row = rowIn(settings.slotRows, intAt(work + Work.Chosen, i));
    keepFetched(<f32>row.x + row.maxStride + (row.desiredX + row.stall) + (row.inverseMass + row.queueDepth));
  }
  tallyOf(chunk).innerContacts = 0;
  tallyOf(chunk).seamContacts = 0;
  for (let next = 0; next < count; ) {
    let neighbours = 0;
    for (let queries = 0; next < count && max(queries, neighbours) < Limit.Batch; queries++) {
      const slot = intAt(work + Work.Chosen, next++);
      const row = rowIn(settings.slotRows, slot);
      const range = least(2 * row.maxStride, LONGEST_PROBE * row.radius) + 2 * tuning.skin * row.radius;
      const limit = row.radius > levelAt(0).maxRadius ? Limit.Contacts : 2 * Limit.Neighbours;
      neighbours = addQuery(queryAt(queries), row, range, limit, neighbours);
      queryAt(queries).slot = slot;
    }
    measureNeighbours(neighbours);
    for (let i = 0; i < neighbours; i++) addContact(chunk, i);
  }
}

function addContact(chunk: i32, neighbour: i32): void {
  const query = queryOfNeighbour(neighbour);
  const row = query.row;
  const other = rowIn(work + Work.NeighbourRows, neighbour);
  const otherSlot = intAt(work + Work.NeighbourSlots, neighbour);
  if (isListedByOther(row, other, otherSlot < query.slot) || row.inverseMass + other.inverseMass === 0) return;
  if (squeezesPast(row, other)) return;
  const tally = tallyOf(chunk);
  const isInner = otherSlot / Limit.Chunk === chunk;
  const index = isInner ? tally.innerContacts++ : settings.contactsPerChunk - ++tally.seamContacts;
  if (tally.innerContacts + tally.seamContacts > settings.contactsPerChunk) return;
  describeContact(contactAt(chunk, index), row, other, neighbour);
}

/** The faster and smaller of two is sure to find the other. A pair that both list is only solved twice. */
function isListedByOther(row: Row, other: Row, isOtherFirst: bool): bool {
  if (!(other.flags & Flag.Probing) || (row.flags | other.flags) & Flag.Particular) return false;
  if (other.maxStride === row.maxStride && other.radius === row.radius) return isOtherFirst;
  return other.maxStride >= row.maxStride && other.radius <= row.radius;
}

export function contactAt(chunk: i32, index: i32): Contact {
  return changetype<Contact>(settings.contacts + (chunk * settings.contactsPerChunk + index) * Bytes.Contact);
}

function describeContact(contact: Contact, row: Row, other: Row, neighbour: i32): void {
  let x = floatAt(work + Work.NeighbourX, neighbour);
  let y = floatAt(work + Work.NeighbourY, neighbour);
  if (x * x + y * y === 0) {
    // Discs on one point part in a direction that their ids pick.
    const scatter = (min(row.id, other.id) ^ (max(row.id, other.id) << 7)) * GOLDEN;
    const side: f32 = row.id < other.id ? 1 : -1;
    x = side * (<f32>(scatter >> 16) + 0.5);
    y = side * (<f32>((scatter << 8) >> 16) + 0.5);
  }
  const perDistance: f32 = 1 / hypot(x, y);
  contact.first = row;
  contact.second = other;
  contact.normalX = x * perDistance;
  contact.normalY = y * perDistance;
  contact.rimGap = floatAt(work + Work.NeighbourGaps, neighbour);
  const spare = contact.rimGap - tuning.skin * (row.radius + other.radius);
  // Two that wait in a queue stay as close as they are, so that a throng comes to rest.
  const bothWait = least(row.queueDepth, other.queueDepth) > tuning.pressDepth;
  const eased: f32 = bothWait ? 0 : spare * least(1, settings.dt / tuning.skinSeconds);
  contact.gap = least(most(spare, eased), contact.rimGap);
  contact.share = shareOfYielding(row, other);
  contact.evenShare = contact.share > 0 && contact.share < 1 ? 0.5 : contact.share;
  if (!(row.flags & other.flags & Flag.Walker)) return;
  mergeInTurn(contact);
  if (most(row.queueDepth, other.queueDepth) > tuning.pressDepth) {
    favourFront(contact, tuning.queueGain, row.maxSpeed + other.maxSpeed);
    contact.evenShare = contact.share;
  }
}

/** Two that come at one gap from either side would wedge each other in an arch, so the one behind gives way. */
function mergeInTurn(contact: Contact): void {
  const first = contact.first;
  const second = contact.second;
  const firstSpeed = hypot(first.desiredX, first.desiredY);
  const secondSpeed = hypot(second.desiredX, second.desiredY);
  const agreement = first.desiredX * second.desiredX + first.desiredY * second.desiredY;
  if (agreement > MERGE_FROM * firstSpeed * secondSpeed && agreement < MERGE_TO * firstSpeed * secondSpeed) {
    favourFront(contact, tuning.mergeGain, firstSpeed + secondSpeed);
  }
}

/** Moves more of the giving way to the one behind. */
function favourFront(contact: Contact, gain: f32, bothSpeeds: f32): void {
  const first = contact.first;
  const second = contact.second;
  const ahead =
    (first.desiredX + second.desiredX) * contact.normalX + (first.desiredY + second.desiredY) * contact.normalY;
  const lead = most(-MOST_LEAD, least(MOST_LEAD, (gain * ahead) / bothSpeeds));
  const own = contact.share * (1 + lead);
  contact.share = own / (own + (1 - contact.share) * (1 - lead));
}
