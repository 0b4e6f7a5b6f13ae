// Phase: correct the moves until the discs stay apart. Contacts are position-based (Weiss and others, 2017), each along
// the line between the centres as the tick began. Those within a chunk of slots share no row with another chunk's, and
// those on the seams are solved after them.
import { Flag, Pass } from '../constants';
import { type Contact, contactAt } from './contacts';
import { least, most } from './lanes/simd';
import { settings, tallyOf, tuning } from './memory';
import type { Row } from './records.generated';
import { hypot } from './vectors';

/** A gap under this many strides leaves no room for a surprise. */
const CLOSE_STRIDES: f32 = 0.3;
/** In the sum of two radii. */
const CLIP_TOLERANCE: f32 = 1e-3;
const ROUNDING: f32 = 1e-5;
const HEAPED: f32 = 0.2;

export function solveInnerContacts(chunk: i32, pass: Pass): void {
  tallyOf(chunk).corrected = solve(chunk, 0, tallyOf(chunk).innerContacts, pass);
}

export function solveSeamContacts(chunk: i32, pass: Pass): void {
  const end = settings.contactsPerChunk;
  tallyOf(chunk).corrected += solve(chunk, end - tallyOf(chunk).seamContacts, end, pass);
}

/** Returns how many it corrected. */
function solve(chunk: i32, index: i32, end: i32, pass: Pass): i32 {
  let corrected = 0;
  for (; index < end; index++) {
    const contact = contactAt(chunk, index);
    if (pass === Pass.Weighted && contact.gap < CLOSE_STRIDES * contact.first.maxStride) {
      holdToWalls(contact.first);
      holdToWalls(contact.second);
    }
    const closing =
      (contact.first.moveX - contact.second.moveX) * contact.normalX +
      (contact.first.moveY - contact.second.moveY) * contact.normalY;
    if (!(closing > contact.gap)) continue;
    if (pass !== Pass.Clip) separate(contact, closing - contact.gap, pass === Pass.Even);
    else if (!clip(contact, closing)) continue;
    corrected++;
  }
  return corrected;
}

/** Or a wall would later turn it into its neighbour, or stop it in the neighbour's way. */
function holdToWalls(row: Row): void {
  const intoFirst = row.moveX * row.firstWallX + row.moveY * row.firstWallY - most(row.firstWallGap, 0);
  const intoSecond = row.moveX * row.secondWallX + row.moveY * row.secondWallY - most(row.secondWallGap, 0);
  if (most(intoFirst, intoSecond) > 0) shove(row, 0, 0, 0, row);
}

function separate(contact: Contact, excess: f32, evenly: bool): void {
  const x = contact.normalX;
  const y = contact.normalY;
  const share = evenly ? contact.evenShare : contact.share;
  // What a wall keeps the first from doing falls to the second.
  const done = share > 0 ? shove(contact.first, -x, -y, excess * share, contact.second) : 0;
  if (share < 1) shove(contact.second, x, y, excess - done, contact.first);
}

/** Shorter moves meet no new wall, and no move at all deepens no overlap. Returns whether it cut any. */
function clip(contact: Contact, closing: f32): bool {
  const first = contact.first;
  const second = contact.second;
  const radii = first.radius + second.radius;
  const spare = contact.rimGap + tuning.maxOverlap * radii;
  // Those in a heap can part only through each other.
  if (contact.rimGap < -HEAPED * radii) return false;
  const room = most(0, spare);
  // The tolerance must not add up from tick to tick.
  if (closing <= most(spare + CLIP_TOLERANCE * radii, ROUNDING * radii) || isThrown(first) || isThrown(second))
    return false;
  const firstPart = contact.share > 0 ? most(0, first.moveX * contact.normalX + first.moveY * contact.normalY) : 0;
  const secondPart = contact.share < 1 ? most(0, -second.moveX * contact.normalX - second.moveY * contact.normalY) : 0;
  if (firstPart + secondPart === 0) return false;
  const kept = most(0, 1 - (closing - room) / (firstPart + secondPart));
  if (firstPart > 0) shorten(first, kept);
  if (secondPart > 0) shorten(second, kept);
  return true;
}

function shorten(row: Row, share: f32): void {
  row.moveX *= share;
  row.moveY *= share;
  row.flags |= Flag.Touched;
}

function isThrown(row: Row): bool {
  return row.pushX !== 0 || row.pushY !== 0;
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
    if (row.maxStride === 0 && hypot(x, y) > tuning.gripSpeed * row.maxSpeed * settings.dt) row.flags |= Flag.Unchecked;
    // One that is thrown carries along whom it hits.
    const stride = isThrown(by) ? most(row.maxStride, by.maxStride) : row.maxStride;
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
