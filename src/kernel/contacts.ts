// Runs the contact solver's passes.
import { Bytes, Pass } from './constants.js';
import { chunkCountOf, type Mover, reserveArray, runPhase, tallyOf } from './mover.js';

const PASSES = [Pass.Weighted, Pass.Weighted, Pass.Even, Pass.Even, Pass.Even];
/** Cutting one move short can put it in the way of the next, so it is repeated while it finds work. */
const MOST_CLIPS = 48;

export function solveContacts(mover: Mover): void {
  if (!listContacts(mover)) return;
  for (const pass of PASSES) if (!runPass(mover, pass)) return;
  for (let clips = 0; clips < MOST_CLIPS && runPass(mover, Pass.Clip); ) clips++;
}

/** Makes room first if a chunk has more than ever before. Returns whether there are any. */
function listContacts(mover: Mover): boolean {
  const { settings } = mover;
  reserveArray(mover, 'contacts', chunkCountOf(mover) * settings.contactsPerChunk * Bytes.Contact);
  runPhase(mover, 'listContacts');
  let most = 0;
  for (let chunk = 0; chunk < chunkCountOf(mover); chunk++) {
    most = Math.max(most, tallyOf(mover, chunk).innerContacts + tallyOf(mover, chunk).seamContacts);
  }
  if (most <= settings.contactsPerChunk) return most > 0;
  settings.contactsPerChunk = Math.ceil(1.5 * most);
  return listContacts(mover);
}

/** Returns whether it changed a move. */
function runPass(mover: Mover, pass: Pass): boolean {
  runPhase(mover, 'solveInnerContacts', pass);
  let corrected = 0;
  for (let chunk = 0; chunk < chunkCountOf(mover); chunk++) {
    mover.kernel.solveSeamContacts(chunk, pass);
    corrected += tallyOf(mover, chunk).corrected;
  }
  return corrected > 0;
}
