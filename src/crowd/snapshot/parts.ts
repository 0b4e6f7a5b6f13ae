// The map's share of a snapshot is a few runs of bytes, each of which is read by the code that wrote it.
import type { Tables } from './schema.js';

/** These numbers are in snapshots. */
export const enum Part {
  /** Edits to a live mesh that the crowd has yet to follow. */
  Unfollowed = 1,
  Obstacles = 2,
  /** The rest come only with `map: true`. */
  MeshTriangles = 3,
  MeshNumbers = 4,
  /** A worker's base maps: the present one, that of the crowd's mesh, and that of the build under way. */
  Base = 5,
  ShownBase = 6,
  SentBase = 7,
}

export type Parts = Map<Part, ArrayBufferView>;

const padded = (bytes: number) => 8 * Math.ceil(bytes / 8);

export function countPartBytes(parts: Parts): number {
  return [...parts.values()].reduce((sum, { byteLength }) => sum + padded(byteLength), 0);
}

export function writeParts(parts: Parts, tables: Tables): void {
  let at = 0;
  [...parts].forEach(([name, { buffer, byteOffset, byteLength }], row) => {
    tables.parts.name[row] = name;
    tables.parts.size[row] = byteLength;
    tables.partBytes.value.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  });
}

/** They are views of the snapshot, each on a multiple of 8 bytes. */
export function readParts({ parts, partBytes }: Tables): Parts {
  const found: Parts = new Map();
  for (let row = 0, at = 0; row < parts.name.length; at += padded(parts.size[row++])) {
    found.set(parts.name[row], partBytes.value.subarray(at, at + parts.size[row]));
  }
  return found;
}

export function doublesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Float64Array {
  return new Float64Array(buffer, byteOffset, byteLength / 8);
}

export function wordsIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}
