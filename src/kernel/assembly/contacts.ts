// Phases: plan each move, list the pairs that could touch, and correct the moves until the discs stay apart. Contacts
// are position-based (Weiss and others, 2017), each along the line between the centres as the tick began. Those within
// a chunk of slots share no row with another chunk's, and those on the seams are solved after them.
import { Bytes, Flag, Limit, Work } from '../constants';
import { all, firstLanes, greater, hasFlag, LANES, least, most, pick, withFlag } from './lanes/simd';
import { chunkEnd, floatAt, intAt, levelAt, rowIn, rowsAt, setInt, settings, tallyOf, tuning, work } from './memory';
import { findNeighbours } from './neighbours';
import type { Row } from './records.generated';
import { shareOfYielding } from './right-of-way';
import { GOLDEN, hypot, lengthOf } from './vectors';

@unmanaged
class Contact {
  firstRow: usize;
  secondRow: usize;
  /** The unit vector from the first to the second, and how far they may close along it. */
  normalX: f32;
  normalY: f32;
  gap: f32;
  /** The first's share of a correction. */
  share: f32;
}

/** Contacts are sought no further than this many radii, however long the step. */
const LONGEST_PROBE: f32 = 16;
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
    const stride = greater(length, rows.maxSpeed * all(tuning.maxStride) * dt);
    rows.moveX = pick(isMobile, moveX, all(0));
    rows.moveY = pick(isMobile, moveY, all(0));
    rows.maxStride = stride;

    // It answers for neighbours that are no faster than it. Those at rest are found by whoever moves.
    const clearance = greater(rows.clearance - all(2) * stride, all(0));
    const isActive = (length > all(0)) | hasFlag(rows.flags, Flag.Unchecked | Flag.Touched);
    const probes = isActive & (clearance < all(2 * tuning.skin) * rows.radius);
    rows.clearance = clearance;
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
  tallyOf(chunk).innerContacts = 0;
  tallyOf(chunk).seamContacts = 0;
  for (let i = 0; i < count; i++) probe(chunk, intAt(work + Work.Chosen, i));
}

function probe(chunk: i32, slot: i32): void {
  const row = rowIn(settings.slotRows, slot);
  const range = least(2 * row.maxStride, LONGEST_PROBE * row.radius) + 2 * tuning.skin * row.radius;
  const limit = row.radius > levelAt(0).maxRadius ? Limit.Contacts : 2 * Limit.Neighbours;
  const count = findNeighbours(row, slot, range, limit);
  const tally = tallyOf(chunk);
  for (let i = 0; i < count; i++) {
    const other = rowIn(work + Work.NeighbourRows, i);
    const otherSlot = intAt(work + Work.NeighbourSlots, i);
    if (isListedByOther(row, other, otherSlot < slot) || row.inverseMass + other.inverseMass === 0) continue;
    const isInner = otherSlot / Limit.Chunk === chunk;
    const index = isInner ? tally.innerContacts++ : settings.contactsPerChunk - ++tally.seamContacts;
    if (tally.innerContacts + tally.seamContacts > settings.contactsPerChunk) continue;
    describeContact(contactAt(chunk, index), row, other, i);
  }
}

/** The faster and smaller of two is sure to find the other. A pair that both list is only solved twice. */
function isListedByOther(row: Row, other: Row, isOtherFirst: bool): bool {
  if (!(other.flags & Flag.Probing) || (row.flags | other.flags) & Flag.Particular) return false;
  if (other.maxStride === row.maxStride && other.radius === row.radius) return isOtherFirst;
  return other.maxStride >= row.maxStride && other.radius <= row.radius;
}

function contactAt(chunk: i32, index: i32): Contact {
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
  contact.firstRow = changetype<usize>(row);
  contact.secondRow = changetype<usize>(other);
  contact.normalX = x * perDistance;
  contact.normalY = y * perDistance;
  contact.gap = floatAt(work + Work.NeighbourGaps, neighbour) - tuning.skin * (row.radius + other.radius);
  contact.share = shareOfYielding(row, other);
  if (row.flags & other.flags & Flag.Walker) mergeInTurn(contact);
}

/** Two that come at one gap from either side would wedge each other in an arch, so the one behind gives way. */
function mergeInTurn(contact: Contact): void {
  const first = changetype<Row>(contact.firstRow);
  const second = changetype<Row>(contact.secondRow);
  const firstSpeed = hypot(first.desiredX, first.desiredY);
  const secondSpeed = hypot(second.desiredX, second.desiredY);
  const agreement = first.desiredX * second.desiredX + first.desiredY * second.desiredY;
  if (!(agreement > MERGE_FROM * firstSpeed * secondSpeed && agreement < MERGE_TO * firstSpeed * secondSpeed)) return;
  const ahead =
    (first.desiredX + second.desiredX) * contact.normalX + (first.desiredY + second.desiredY) * contact.normalY;
  const lead = most(-MOST_LEAD, least(MOST_LEAD, (tuning.mergeGain * ahead) / (firstSpeed + secondSpeed)));
  const own = contact.share * (1 + lead);
  contact.share = own / (own + (1 - contact.share) * (1 - lead));
}

/** One pass. Sharing `evenly` between two that can both move removes overlap fastest. */
export function solveInnerContacts(chunk: i32, evenly: bool): void {
  for (let i = 0, count = tallyOf(chunk).innerContacts; i < count; i++) separate(contactAt(chunk, i), evenly);
}

export function solveSeamContacts(chunk: i32, evenly: bool): void {
  const last = settings.contactsPerChunk - 1;
  for (let i = 0, count = tallyOf(chunk).seamContacts; i < count; i++) separate(contactAt(chunk, last - i), evenly);
}

function separate(contact: Contact, evenly: bool): void {
  const first = changetype<Row>(contact.firstRow);
  const second = changetype<Row>(contact.secondRow);
  const x = contact.normalX;
  const y = contact.normalY;
  const excess = (first.moveX - second.moveX) * x + (first.moveY - second.moveY) * y - contact.gap;
  if (!(excess > 0)) return;
  const weighted = contact.share;
  const share: f32 = evenly && weighted > 0 && weighted < 1 ? 0.5 : weighted;
  // What a wall keeps the first from doing falls to the second.
  const done = share > 0 ? shove(first, -x, -y, excess * share, second) : 0;
  if (share < 1) shove(second, x, y, excess - done, first);
}

/** Adds to a move, within the walls and a stride. Returns how much of it was taken. */
function shove(row: Row, towardX: f32, towardY: f32, amount: f32, by: Row): f32 {
  let x = row.moveX + towardX * amount;
  let y = row.moveY + towardY * amount;
  const intoFirst = x * row.firstWallX + y * row.firstWallY - most(row.firstWallGap, 0);
  if (intoFirst > 0) {
    x -= intoFirst * row.firstWallX;
    y -= intoFirst * row.firstWallY;
    // Past a corner the half-plane is no wall, so it must look again.
    row.leeway = 0;
  }
  const intoSecond = x * row.secondWallX + y * row.secondWallY - most(row.secondWallGap, 0);
  if (intoSecond > 0) {
    x -= intoSecond * row.secondWallX;
    y -= intoSecond * row.secondWallY;
    row.leeway = 0;
  }
  if (x * x + y * y > row.maxStride * row.maxStride) {
    // One that is thrown carries along whom it hits.
    const stride = by.pushX !== 0 || by.pushY !== 0 ? most(row.maxStride, by.maxStride) : row.maxStride;
    const within = least(1, stride / hypot(x, y));
    x *= within;
    y *= within;
  }
  const done = (x - row.moveX) * towardX + (y - row.moveY) * towardY;
  row.moveX = x;
  row.moveY = y;
  row.flags |= Flag.Touched;
  return done;
}
