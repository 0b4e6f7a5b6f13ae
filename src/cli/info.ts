import { type NavMesh, RIM } from '../geometry/navmesh/mesh.js';
import { type Arguments, type Command, Exit } from './command.js';
import { loadMap, MAP_OPTIONS } from './load-map.js';
import { formatNumber, formatPoint, printFacts } from './print.js';

export const info: Command = {
  name: 'info',
  summary: 'Print the figures of a .navmesh, or of the mesh that a map gives.',
  operand: 'FILE',
  options: MAP_OPTIONS,
  run: runInfo,
};

export function floorAreaOf({ areas }: NavMesh): number {
  return areas.reduce((sum, area) => sum + area, 0);
}

/** A wall with floor on both sides counts once. */
function describeWalls({ twins }: NavMesh): string {
  const boundary = twins.filter((twin) => twin === RIM).length;
  const twoSided = twins.filter((twin) => twin < RIM).length / 2;
  return `${boundary + twoSided} (${boundary} on the boundary, ${twoSided} two-sided)`;
}

function describeHeights({ heights }: NavMesh): string {
  if (!heights?.length) return 'none';
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  const highest = heights.reduce((a, b) => Math.max(a, b));
  return `${formatNumber(lowest)} to ${formatNumber(highest)}`;
}

function runInfo(args: Arguments): Exit {
  const { map, mesh } = loadMap(args);
  const { minX, minY, maxX, maxY } = mesh.bounds;
  printFacts({
    format: map.format,
    vertices: mesh.vertices.length / 2,
    triangles: mesh.triangleCount,
    regions: mesh.regionCount,
    area: formatNumber(floorAreaOf(mesh)),
    bounds: `${formatPoint({ x: minX, y: minY })} to ${formatPoint({ x: maxX, y: maxY })}`,
    'wall edges': describeWalls(mesh),
    'area types': [...new Set(mesh.areaTypes)].sort((a, b) => a - b).join(', ') || 'none',
    heights: describeHeights(mesh),
    links: mesh.links.count,
  });
  return Exit.Success;
}
