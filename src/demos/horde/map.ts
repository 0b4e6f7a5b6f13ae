// An endless map. Chunks load round the hero and unload behind, so memory stays level however far the run goes.
import { type CellRange, type LiveMesh, type Point, setCells, unloadCells } from 'bitnav';
import type { Prop } from '../shared/land.js';
import { distance } from '../shared/points.js';
import { hashAt, noiseAt } from '../shared/random.js';

export interface Chunk extends CellRange {
  /** Row by row. */
  readonly props: readonly (Prop | null)[];
  /** Null once it is taken. */
  ember: Point | null;
}

export interface Land {
  readonly live: LiveMesh;
  /** By column and row. */
  readonly chunks: Map<string, Chunk>;
}

const CHUNK_CELLS = 32;
/** Along each axis, from the hero to a chunk's middle. The gap stops a hero on the border from loading one over and over. */
const LOAD_WITHIN = 80;
const UNLOAD_BEYOND = 100;
/** Half the side of a ruin, and of the gate in each of its walls. */
const RUIN = { half: 7, gate: 2 };

/** Loads or unloads one chunk, so that no tick does much. Returns false if there was nothing to do. */
export function streamChunk({ live, chunks }: Land, hero: Point): boolean {
  const middleOf = (index: number) => (index + 0.5) * CHUNK_CELLS;
  const firstFrom = (place: number) => Math.ceil((place - LOAD_WITHIN) / CHUNK_CELLS - 0.5);
  for (let row = firstFrom(hero.y); middleOf(row) <= hero.y + LOAD_WITHIN; row++) {
    for (let column = firstFrom(hero.x); middleOf(column) <= hero.x + LOAD_WITHIN; column++) {
      if (chunks.has(`${column},${row}`)) continue;
      const chunk = generateChunk(column, row);
      setCells(live, { ...chunk, cells: chunk.props.map((prop) => (prop ? 0 : 1)) });
      chunks.set(`${column},${row}`, chunk);
      return true;
    }
  }
  for (const [key, chunk] of chunks) {
    const [dx, dy] = [chunk.x + CHUNK_CELLS / 2 - hero.x, chunk.y + CHUNK_CELLS / 2 - hero.y];
    if (Math.max(Math.abs(dx), Math.abs(dy)) <= UNLOAD_BEYOND) continue;
    unloadCells(live, chunk);
    return chunks.delete(key);
  }
  return false;
}

/** Each has an ember in a clearing, and some have a ruin round it. */
function generateChunk(column: number, row: number): Chunk {
  const [x, y] = [column * CHUNK_CELLS, row * CHUNK_CELLS];
  const offset = (salt: number) => 10 + Math.floor(12 * hashAt(column, row, salt));
  const ember = { x: x + offset(1), y: y + offset(2) };
  const hasRuin = hashAt(column, row, 3) < 0.5;
  const props = Array.from({ length: CHUNK_CELLS * CHUNK_CELLS }, (_, cell) => {
    const at = { x: x + (cell % CHUNK_CELLS) + 0.5, y: y + Math.floor(cell / CHUNK_CELLS) + 0.5 };
    const [dx, dy] = [Math.abs(at.x - ember.x), Math.abs(at.y - ember.y)];
    const [far, near] = [Math.max(dx, dy), Math.min(dx, dy)];
    if (hasRuin && far < RUIN.half + 2) return Math.ceil(far) === RUIN.half && near > RUIN.gate ? 'wall' : null;
    // The hero starts at the origin.
    return distance(at, ember) < 5 || Math.hypot(at.x, at.y) < 7 ? null : wildAt(at);
  });
  return { x, y, width: CHUNK_CELLS, height: CHUNK_CELLS, props, ember };
}

function wildAt({ x, y }: Point): Prop | null {
  if (noiseAt(x / 6, y / 6, 4) > 0.8) return 'tree';
  return noiseAt(x / 4.5, y / 4.5, 5) > 0.87 ? 'rock' : null;
}

export function nearestEmber({ chunks }: Land, point: Point): Chunk | undefined {
  const gapTo = (chunk?: Chunk) => (chunk?.ember ? distance(chunk.ember, point) : Infinity);
  let nearest: Chunk | undefined;
  for (const chunk of chunks.values()) if (gapTo(chunk) < gapTo(nearest)) nearest = chunk;
  return nearest;
}
