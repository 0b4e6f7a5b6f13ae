import { relabelEdge } from '../../cdt/plane.js';
import { checkInteger, checkObject, refuse, show } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import type { Box, Ring } from '../../primitives/point.js';
import { checkRing } from '../../primitives/polygon.js';
import { findBounds, magnitudeOf } from '../assemble.js';
import { readDrawing } from '../builders/drawing.js';
import { createOverlay } from '../builders/overlay.js';
import type { LiveMesh } from '../mesh.js';
import { checkLive } from './check.js';
import { Bits, coverOf, forgetShape, SOLID, toggleShapes } from './covers.js';
import { checkReach, drawRings, settle, tidy, trianglesMeeting, weldDistanceOf } from './draw.js';
import { publishEdit } from './publish.js';
import type { Live } from './state.js';

/** An obstacle, or a patch of some area type. */
export interface LiveShape {
  /** In the game's units. It is filled even-odd, in either winding, and may cross itself and anything else. */
  ring: Ring;
  /** A whole number from 0 to 254, which the floor under the ring takes. Without it, that floor is cut out. */
  areaType?: number;
}

/** A ring with no more points cannot cross itself more often than the limit allows. */
const SAFE_POINTS = 2048;
/** Half of the covers that a label can name: the rest are for where shapes overlap. */
const MAX_COVERS = 131_072;
/** How many tolerances welding can move an outline. */
const WELD_REACH = 64;

/**
 * Cuts an obstacle out of the floor, or lays an area type over it, and returns an id for `removeShape`. Obstacles win
 * over types, and a later type over an earlier. A shape also covers any floor that comes under it afterwards.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for a ring beyond the mesh's reach, or past 131,072 shapes.
 */
export function addShape(live: LiveMesh, shape: LiveShape): number {
  checkLive(live);
  checkObject(shape, 'shape');
  const { ring, areaType } = shape;
  if (areaType !== undefined) checkInteger(areaType, 'shape.areaType', 0, 254);
  return drawShape(live, readRing(live, ring, 'shape.ring'), areaType ?? SOLID);
}

/** Checks that a ring can be added, and returns its x, y pairs. */
export function readRing(live: Live, ring: Ring, name: string): Float64Array {
  checkRing(ring, name);
  if (ring.length < 3) refuse(name, ring, 'an array of 3 points or more');
  const points = new Float64Array(2 * ring.length);
  for (let i = 0; i < ring.length; i++) {
    points[2 * i] = ring[i].x;
    points[2 * i + 1] = ring[i].y;
  }
  checkReach(live, findBounds(points), name);
  if (ring.length > SAFE_POINTS) createOverlay(readDrawing({ perimeters: [ring] }));
  if (live.covers.numbers.size > MAX_COVERS) {
    throw new NavError('LIMIT_EXCEEDED', `The mesh has ${MAX_COVERS} shapes and overlaps of shapes, the limit.`);
  }
  return points;
}

/** Unchecked `addShape`. */
export function drawShape(live: Live, points: Float64Array, areaType: number, rank = 0): number {
  const { covers } = live;
  const id = covers.nextId++;
  const weld = weldDistanceOf(live);
  const box = findBounds(points);
  covers.shapes.set(id, { box, areaType, rank, covers: new Set() });
  drawRings(live, points, [0, points.length / 2], coverOf(covers, [id]) << Bits.CoverShift, weld);
  tidy(live, weld);
  publishEdit(live, { box, closes: true, opens: areaType !== SOLID });
  return id;
}

/**
 * Takes a shape off the map, which uncovers what lay under it.
 * @throws NavError `INVALID_ARGUMENT`; `NOT_FOUND` if the mesh has no shape with that id.
 */
export function removeShape(live: LiveMesh, id: number): void {
  checkLive(live);
  checkInteger(id, 'id', Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const { plane, covers } = live;
  const shape = covers.shapes.get(id);
  if (shape === undefined) {
    throw new NavError('NOT_FOUND', `The mesh has no shape ${show(id)}; give an id from addShape, and only once.`);
  }
  const own = coverOf(covers, [id]) << Bits.CoverShift;
  const weld = weldDistanceOf(live);
  for (const tri of trianglesMeeting(
    live,
    widen(shape.box, WELD_REACH * weldDistanceOf(live, magnitudeOf(shape.box))),
  )) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const label = plane.labels[edge];
      if (!shape.covers.has(label >> Bits.CoverShift)) continue;
      relabelEdge(plane, edge, (label & Bits.BelowCover) | toggleShapes(covers, label, own));
    }
  }
  settle(live);
  forgetShape(covers, id);
  tidy(live, weld);
  publishEdit(live, { box: shape.box, closes: shape.areaType !== SOLID, opens: true });
}

function widen({ minX, minY, maxX, maxY }: Box, margin: number): Box {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}
