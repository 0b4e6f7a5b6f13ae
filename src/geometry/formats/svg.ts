import { checkNavMesh } from '../navmesh/check.js';
import { acrossWall, isLive, type NavMesh, RIM } from '../navmesh/mesh.js';
import {
  checkArray,
  checkBoolean,
  checkNonNegative,
  checkObject,
  checkPoint,
  checkPositive,
} from '../primitives/checks.js';
import { nextEdge } from '../primitives/half-edges.js';
import type { Box, Point } from '../primitives/point.js';

/** What to draw over a mesh, in its units. */
export interface SvgOptions {
  /** Bold lines, with a ring at the start and a dot at the end. */
  readonly paths?: readonly (readonly Point[])[];
  /** Faint lines, which add up where many run together. */
  readonly trails?: readonly (readonly Point[])[];
  readonly discs?: readonly (Point & { readonly radius: number })[];
  /** Whether to draw the edges between triangles. Default: true. */
  readonly edges?: boolean;
  /** Whether y grows upwards. Default: false, as on a screen. */
  readonly yUp?: boolean;
  /** The picture's longer side, in pixels. Default: 1024. */
  readonly size?: number;
}

const INK = '#1f2933';
const BLOCKED = '#52606d';
const FLOOR = '#f7f5ef';
const AREA_FILLS = ['#e8cf94', '#9ccbea', '#a9d6a0', '#f0a58e', '#cdb4e6', '#8fd6cb'];
const MARGIN = 0.02;

/** The mesh's units as the picture's pixels. Viewers draw in float32, so a far-off map must be moved for them. */
interface View {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  /** "x y", to a hundredth of a pixel. */
  readonly place: (x: number, y: number) => string;
}

const round = (pixels: number): number => Math.round(pixels * 100) / 100;

/**
 * Draws a mesh from above as a whole SVG document: floor tinted by area type, edges, walls and links.
 *
 * @throws NavError `INVALID_ARGUMENT`
 */
export function navMeshToSvg(mesh: NavMesh, options: SvgOptions = {}): string {
  checkNavMesh(mesh, 'mesh');
  if (isLive(mesh)) return navMeshToSvg(mesh.freeze(), options);
  checkObject(options, 'options');
  const { paths = [], trails = [], discs = [], edges = true, yUp = false, size = 1024 } = options;
  checkPolylines(paths, 'options.paths');
  checkPolylines(trails, 'options.trails');
  checkPoints(discs, 'options.discs');
  for (const [i, { radius }] of discs.entries()) checkNonNegative(radius, `options.discs[${i}].radius`);
  checkBoolean(edges, 'options.edges');
  checkBoolean(yUp, 'options.yUp');
  checkPositive(size, 'options.size');

  const view = fitView(enclose(mesh.bounds, [discs, ...paths, ...trails]), size, yUp);
  const { width, height } = view;
  // Lines thin out as triangles shrink, or a large map would be all ink.
  const weight = Math.min(1, size / (25 * Math.sqrt(mesh.triangleCount + 1)));
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="none" stroke-linecap="round" stroke-linejoin="round">`,
    `<rect width="${width}" height="${height}" fill="${BLOCKED}"/>`,
    ...drawFloor(mesh, view),
    edges ? stroke('edges', '#9aa5b1', 0.8 * weight, traceEdges(mesh, view, false)) : '',
    stroke('walls', INK, 2.5 * weight, traceEdges(mesh, view, true)),
    stroke('links', '#8e44ad', 2, traceLinks(mesh, view), ' stroke-dasharray="2 5"'),
    ...drawTrails(trails, view),
    ...drawDiscs(discs, view),
    ...paths.map((path) => drawPath(path, view)),
    '</svg>',
  ];
  return `${lines.filter((line) => line !== '').join('\n')}\n`;
}

function checkPoints(points: readonly Point[], name: string): void {
  checkArray(points, name);
  for (const [i, point] of points.entries()) checkPoint(point, `${name}[${i}]`);
}

function checkPolylines(polylines: readonly (readonly Point[])[], name: string): void {
  checkArray(polylines, name);
  for (const [i, points] of polylines.entries()) checkPoints(points, `${name}[${i}]`);
}

function enclose(bounds: Box, lists: readonly (readonly Point[])[]): Box {
  const box = { ...bounds };
  for (const { x, y } of lists.flat()) {
    box.minX = Math.min(box.minX, x);
    box.minY = Math.min(box.minY, y);
    box.maxX = Math.max(box.maxX, x);
    box.maxY = Math.max(box.maxY, y);
  }
  return box;
}

function fitView({ minX, minY, maxX, maxY }: Box, size: number, yUp: boolean): View {
  const margin = MARGIN * size;
  const scale = (size - 2 * margin) / (Math.max(maxX - minX, maxY - minY) || 1);
  return {
    width: round((maxX - minX) * scale + 2 * margin),
    height: round((maxY - minY) * scale + 2 * margin),
    scale,
    place: (x, y) => `${round(margin + (x - minX) * scale)} ${round(margin + (yUp ? maxY - y : y - minY) * scale)}`,
  };
}

function stroke(name: string, colour: string, width: number, outline: string, extra = ''): string {
  return outline && `<path class="${name}" stroke="${colour}" stroke-width="${round(width)}"${extra} d="${outline}"/>`;
}

function placeCorner({ vertices, triangles }: NavMesh, edge: number, view: View): string {
  return view.place(vertices[2 * triangles[edge]], vertices[2 * triangles[edge] + 1]);
}

/** One shape for each area type, so that no seams show between its triangles. */
function drawFloor(mesh: NavMesh, view: View): string[] {
  const outlines = new Map<number, string>();
  mesh.areaTypes.forEach((type, tri) => {
    const corners = [0, 1, 2].map((i) => placeCorner(mesh, 3 * tri + i, view));
    outlines.set(type, `${outlines.get(type) ?? ''}M${corners.join(' ')}z`);
  });
  return Array.from(outlines, ([type, outline]) => {
    const fill = type === 0 ? FLOOR : AREA_FILLS[(type - 1) % AREA_FILLS.length];
    return `<path class="floor area-${type}" fill="${fill}" d="${outline}"/>`;
  });
}

function traceEdges(mesh: NavMesh, view: View, walls: boolean): string {
  let outline = '';
  mesh.twins.forEach((twin, edge) => {
    const isFirstOfPair = twin === RIM || edge < (twin < 0 ? acrossWall(twin) : twin);
    if (twin < 0 === walls && isFirstOfPair) {
      outline += `M${placeCorner(mesh, edge, view)} ${placeCorner(mesh, nextEdge(edge), view)}`;
    }
  });
  return outline;
}

function traceLinks({ links: { count, points } }: NavMesh, view: View): string {
  const placeEnd = (end: number) => view.place(points[3 * end], points[3 * end + 1]);
  return Array.from({ length: count }, (_, link) => `M${placeEnd(2 * link)} ${placeEnd(2 * link + 1)}`).join('');
}

function tracePolyline(points: readonly Point[], view: View): string {
  return points.length === 0 ? '' : `M${points.map(({ x, y }) => view.place(x, y)).join(' ')}`;
}

function drawCircle({ x, y }: Point, pixels: number, view: View, extra = ''): string {
  const [cx, cy] = view.place(x, y).split(' ');
  return `<circle cx="${cx}" cy="${cy}" r="${round(pixels)}"${extra}/>`;
}

function drawTrails(trails: readonly (readonly Point[])[], view: View): string[] {
  if (trails.length === 0) return [];
  const opacity = round(Math.min(0.8, Math.max(0.1, 6 / Math.sqrt(trails.length))));
  const lines = trails.map((trail) => `<path d="${tracePolyline(trail, view)}"/>`);
  return [`<g class="trails" stroke="#1c7ed6" stroke-opacity="${opacity}">`, ...lines, '</g>'];
}

function drawDiscs(discs: NonNullable<SvgOptions['discs']>, view: View): string[] {
  if (discs.length === 0) return [];
  const circles = discs.map((disc) => drawCircle(disc, disc.radius * view.scale, view));
  return ['<g class="discs" fill="#e8590c" fill-opacity="0.75">', ...circles, '</g>'];
}

function drawPath(path: readonly Point[], view: View): string {
  if (path.length === 0) return '';
  const line = `<path d="${tracePolyline(path, view)}"/>`;
  const ends =
    drawCircle(path[0], 5, view, ' fill="#fff"') + drawCircle(path[path.length - 1], 4, view, ' fill="#d6336c"');
  return `<g class="path" stroke="#d6336c" stroke-width="2.5">${line}${ends}</g>`;
}
