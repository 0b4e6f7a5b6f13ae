import type { Box, Point } from 'bitnav';

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function pointAlong(from: Point, to: Point, share: number): Point {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** The point at `radius` from `centre`, this share of a full turn round it. */
export function around(centre: Point, radius: number, turns: number): Point {
  return { x: centre.x + radius * Math.cos(2 * Math.PI * turns), y: centre.y + radius * Math.sin(2 * Math.PI * turns) };
}

/** The vector of this length from one point toward another; zero if they are the same. */
export function toward(from: Point, to: Point, length: number): Point {
  const scale = length / (distance(from, to) || 1);
  return { x: (to.x - from.x) * scale, y: (to.y - from.y) * scale };
}

export function angleBetween(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function circleRing(centre: Point, radius: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, side) => around(centre, radius, side / sides));
}

export function boxOf(x: number, y: number, width: number, height: number): Box {
  return { minX: x, minY: y, maxX: x + width, maxY: y + height };
}

export function boxAround(points: readonly Point[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of points) {
    box.minX = Math.min(box.minX, x);
    box.minY = Math.min(box.minY, y);
    box.maxX = Math.max(box.maxX, x);
    box.maxY = Math.max(box.maxY, y);
  }
  return box;
}

export function boxRing({ minX, minY, maxX, maxY }: Box): Point[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
}

export function growBox({ minX, minY, maxX, maxY }: Box, margin: number): Box {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function centreOf({ minX, minY, maxX, maxY }: Box): Point {
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
}

export function nearestInBox({ minX, minY, maxX, maxY }: Box, { x, y }: Point): Point {
  return { x: Math.min(Math.max(x, minX), maxX), y: Math.min(Math.max(y, minY), maxY) };
}

export function boxHolds({ minX, minY, maxX, maxY }: Box, { x, y }: Point): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}
