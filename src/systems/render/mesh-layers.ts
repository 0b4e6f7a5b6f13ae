// The layers that show the mesh. Each is drawn again only for another mesh, or after an edit.
import type { Container } from 'pixi.js';
import { isVacant, type NavMesh } from '../../geometry/navmesh/mesh.js';
import { nextEdge, triangleOf } from '../../geometry/primitives/half-edges.js';
import type { Draw, Layer } from './layer.js';
import { addCorner, addLine, beginShapes, createShapes, endShapes, type Shapes } from './shapes.js';

const TINT_ALPHA = 0.22;
const EDGE_ALPHA = 0.16;
/** An arrowhead's length, as a share of its link's. */
const ARROWHEAD = 0.12;

export const floorLayer: Layer = (container, theme) => fillTriangles(container, [theme.floor], 1, () => 0);

export const regionsLayer: Layer = (container, theme) =>
  fillTriangles(container, theme.palette, TINT_ALPHA, (mesh, tri) => mesh.regions[tri]);

export const areasLayer: Layer = (container, theme) =>
  fillTriangles(container, theme.palette, TINT_ALPHA, (mesh, tri) => mesh.areaTypes[tri] - 1);

export const meshLayer: Layer = (container, theme) =>
  strokeEdges(container, theme.mesh, EDGE_ALPHA, (edge, twin) => twin > edge);

export const wallsLayer: Layer = (container, theme) => strokeEdges(container, theme.walls, 1, (_, twin) => twin < 0);

export const linksLayer: Layer = (container, theme) => {
  const lines = createShapes(container, 'line-list', theme.links);
  return oncePerChange([lines], ({ links: { count, points, twoWay } }) => {
    for (let link = 0; link < count; link++) {
      const [fromX, fromY, , toX, toY] = points.subarray(6 * link, 6 * link + 6);
      addLine(lines, fromX, fromY, toX, toY);
      addArrowhead(lines, toX, toY, fromX - toX, fromY - toY);
      if (twoWay[link]) addArrowhead(lines, fromX, fromY, toX - fromX, toY - fromY);
    }
  });
};

function addArrowhead(lines: Shapes, x: number, y: number, backX: number, backY: number): void {
  for (const side of [-0.5, 0.5]) {
    addLine(lines, x, y, x + ARROWHEAD * (backX + side * backY), y + ARROWHEAD * (backY - side * backX));
  }
}

/** `colorIndexOf` counts round `colors`; a negative index leaves the triangle out. */
function fillTriangles(
  container: Container,
  colors: readonly number[],
  alpha: number,
  colorIndexOf: (mesh: NavMesh, tri: number) => number,
): Draw {
  const fills = colors.map((color) => createShapes(container, 'triangle-list', color, alpha));
  return oncePerChange(fills, (mesh) => {
    for (let tri = 0; tri < mesh.triangleCount; tri++) {
      const index = colorIndexOf(mesh, tri);
      if (index < 0 || isVacant(mesh, tri)) continue;
      for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) addStartOf(fills[index % fills.length], mesh, edge);
    }
  });
}

function strokeEdges(
  container: Container,
  color: number,
  alpha: number,
  isDrawn: (edge: number, twin: number) => boolean,
): Draw {
  const lines = createShapes(container, 'line-list', color, alpha);
  return oncePerChange([lines], (mesh) => {
    for (let edge = 0; edge < mesh.twins.length; edge++) {
      if (!isDrawn(edge, mesh.twins[edge]) || isVacant(mesh, triangleOf(edge))) continue;
      addStartOf(lines, mesh, edge);
      addStartOf(lines, mesh, nextEdge(edge));
    }
  });
}

function addStartOf(shapes: Shapes, { vertices, triangles }: NavMesh, edge: number): void {
  addCorner(shapes, vertices[2 * triangles[edge]], vertices[2 * triangles[edge] + 1]);
}

function oncePerChange(batches: readonly Shapes[], fill: (mesh: NavMesh) => void): Draw {
  let drawn: NavMesh | null = null;
  let version: number | undefined;
  return ({ mesh }) => {
    if (mesh === drawn && mesh.edits?.version === version) return;
    drawn = mesh;
    version = mesh.edits?.version;
    for (const shapes of batches) beginShapes(shapes, mesh.bounds);
    fill(mesh);
    for (const shapes of batches) endShapes(shapes);
  };
}
