// A live mesh keeps its base map and every shape in one plane. A triangle's zone says what lies on it, and an edge's
// label what changes across it, so the two share a layout.
import type { Box } from '../../primitives/point.js';

export const enum Bits {
  /** The base map's value: 0 for no floor, else the area type plus 1. In a label, the XOR of the two sides. */
  Value = 0xff,
  /** Set where a grid has cells, blocked or not. */
  Loaded = 0x100,
  Base = Value | Loaded,
  /** Labels only: the marker of a wall of a map of polygons. */
  MarkerShift = 9,
  Marker = 7 << MarkerShift,
  /** Labels only: a line that is there for the length of one edit. */
  Scaffold = 0x1000,
  /** The rest is the number of a `Cover`. */
  CoverShift = 13,
  BelowCover = (1 << CoverShift) - 1,
}

/** The area type of a shape that cuts the floor out. */
export const SOLID = -1;

export interface Shape {
  readonly box: Box;
  readonly areaType: number;
  /** Where types overlap, the highest rank wins, and then the latest shape. */
  readonly rank: number;
  /** The covers that it is part of. */
  readonly covers: Set<number>;
}

/** The shapes that lie on a triangle, or whose outlines run along an edge. */
export interface Cover {
  /** Shape ids, in rising order. */
  readonly ids: readonly number[];
  /** `SOLID` if any shape is, else the type that wins. */
  readonly areaType: number;
}

export interface Covers {
  readonly shapes: Map<number, Shape>;
  /** Number -> cover, or null if it is free. Cover 0 has no shapes. */
  readonly list: (Cover | null)[];
  readonly numbers: Map<string, number>;
  nextId: number;
}

export function createCovers(): Covers {
  return { shapes: new Map(), list: [{ ids: [], areaType: 0 }], numbers: new Map([['', 0]]), nextId: 1 };
}

function coverIn({ list }: Covers, bits: number): Cover {
  return list[bits >> Bits.CoverShift] as Cover;
}

/** The number of the cover made of these shapes. */
export function coverOf(covers: Covers, ids: readonly number[]): number {
  const known = covers.numbers.get(ids.join());
  if (known !== undefined) return known;
  const free = covers.list.indexOf(null);
  const number = free < 0 ? covers.list.length : free;
  defineCover(covers, number, ids);
  return number;
}

export function defineCover(covers: Covers, number: number, ids: readonly number[]): void {
  let areaType = 0;
  let rank = 0;
  for (const id of ids) {
    const shape = covers.shapes.get(id) as Shape;
    shape.covers.add(number);
    if (areaType === SOLID || (shape.rank < rank && shape.areaType !== SOLID)) continue;
    areaType = shape.areaType;
    rank = shape.rank;
  }
  covers.list[number] = { ids, areaType };
  covers.numbers.set(ids.join(), number);
}

export function forgetShape({ shapes, list, numbers }: Covers, id: number): void {
  for (const number of [...(shapes.get(id) as Shape).covers]) {
    const { ids } = list[number] as Cover;
    for (const member of ids) shapes.get(member)?.covers.delete(number);
    numbers.delete(ids.join());
    list[number] = null;
  }
  shapes.delete(id);
  while (list[list.length - 1] === null) list.pop();
}

/** The zone on the far side of an edge. */
export function crossLabel(covers: Covers, zone: number, label: number): number {
  return ((zone ^ label) & Bits.Base) | toggleShapes(covers, zone, label);
}

/** The label of an edge along which two segments run. */
export function mergeLabels(covers: Covers, one: number, other: number): number {
  const marker = Math.max(one & Bits.Marker, other & Bits.Marker);
  return crossLabel(covers, one, other) | marker | ((one | other) & Bits.Scaffold);
}

/** The cover, in its place among the bits, of the shapes that are in just one of two: rings are filled even-odd. */
export function toggleShapes(covers: Covers, one: number, other: number): number {
  const first = one & ~Bits.BelowCover;
  const second = other & ~Bits.BelowCover;
  if (first === 0 || second === 0 || first === second) return first ^ second;
  const all = [...coverIn(covers, one).ids, ...coverIn(covers, other).ids].sort((a, b) => a - b);
  const ids = all.filter((id, i) => id !== all[i - 1] && id !== all[i + 1]);
  return coverOf(covers, ids) << Bits.CoverShift;
}

/** 0 where a zone has no floor, else its area type plus 1. */
export function floorIn(covers: Covers, zone: number): number {
  const value = zone & Bits.Value;
  return value === 0 || zone <= Bits.BelowCover ? value : coverIn(covers, zone).areaType + 1;
}
