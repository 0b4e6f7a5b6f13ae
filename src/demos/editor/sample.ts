import type { Point } from 'bitnav';
import { circleRing } from '../shared/points.js';
import { fromPolygons } from './drawing.js';
import { createMap, type EditorMap } from './map.js';
import { DEFAULT_SEARCH, TERRAIN } from './route.js';

/** What a first visit shows: a keep, a lake and a road, with gaps of several widths. */
export function sampleMap(): EditorMap {
  const drawing = fromPolygons({
    perimeters: [points('2,10 14,2 44,4 52,0 86,2 102,12 100,40 104,58 90,72 56,68 40,72 10,69 0,52 4,32')],
    holes: [
      points('16,12 32,12 32,17 21,17 21,28 16,28'),
      points('28,25 38,23 41,33 31,36'),
      points('12,40 20,38 23,47 14,50'),
      points('70,44 76,44 76,58 88,58 88,63 70,63'),
      points('82,42 92,40 93,50 84,51'),
      circleRing({ x: 50, y: 15 }, 4, 8),
      circleRing({ x: 88, y: 24 }, 3.5, 8),
    ],
    walls: [points('62,0.5 62,14 68,22'), points('72,26 78,33 100.5,33')],
    areas: [
      { ring: points('44,32 54,27 63,32 65,43 58,51 47,49 42,41'), type: TERRAIN.Water },
      { ring: points('8,56 34,54 48,58 66,55 66,60 48,63 34,59 8,61'), type: TERRAIN.Road },
      { ring: points('68,8 78,6 82,13 77,19 70,16'), type: TERRAIN.Lava },
    ],
  });
  const route = { source: { x: 26, y: 21.5 }, goal: { x: 80, y: 54 }, radius: 1.2, ...DEFAULT_SEARCH };
  return createMap('Sample', drawing, () => route);
}

function points(text: string): Point[] {
  return text.split(' ').map((pair) => {
    const [x, y] = pair.split(',').map(Number);
    return { x, y };
  });
}
