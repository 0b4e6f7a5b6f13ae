// Booked passages, their tolls and who holds them, and those who wait or make way.
import { Claim, type Way } from '../../components/traffic.js';
import type { Gate } from '../../geometry/navmesh/passages/tolls.js';
import { typicalRadius } from '../../kernel/spatial-hash.js';
import { tollOf } from '../traffic/tolls.js';
import { drawnPosition, type Layer } from './layer.js';
import { addCorner, addLine, beginShapes, createShapes, endShapes, type Shapes } from './shapes.js';

const ALPHA = 0.45;
/** A toll of this many radii draws a bar half as deep as its gate is wide. Higher ones never fill the square. */
const HALF_TOLL_RADII = 30;

export const trafficLayer: Layer = (container, theme, look) => {
  const tolls = createShapes(container, 'triangle-list', theme.planning, ALPHA);
  const holds = createShapes(container, 'triangle-list', theme.moving, ALPHA);
  const closures = createShapes(container, 'triangle-list', theme.blocked, ALPHA);
  const waits = createShapes(container, 'line-list', theme.planning, ALPHA);
  const retreats = createShapes(container, 'line-list', theme.links);
  const all = [tolls, holds, closures, waits, retreats];
  return (crowd) => {
    const { traffic, mover, mesh } = crowd;
    const radius = typicalRadius(mover);
    for (const shapes of all) beginShapes(shapes, mesh.bounds);
    for (const way of traffic.ways.values()) {
      const toll = tollOf(way, radius);
      addBar(tolls, way.entry, toll / (toll + HALF_TOLL_RADII * radius));
      if (isHeld(way)) addArrowhead(holds, way.entry);
    }
    for (const gate of traffic.closures) addBar(closures, gate, 0.25);
    for (const gate of traffic.standoffs) addArrowhead(holds, gate);

    const { x, y } = drawnPosition(crowd, look);
    for (const [id, aside] of traffic.asides) {
      if (aside.path.length === 0) addLine(waits, x[id], y[id], x[aside.other], y[aside.other]);
      let from = { x: x[id], y: y[id] };
      for (const to of aside.path) {
        addLine(retreats, from.x, from.y, to.x, to.y);
        from = to;
      }
    }
    for (const shapes of all) endShapes(shapes);
  };
};

function isHeld({ claims }: Way): boolean {
  return [...claims].some(({ claim }) => claim === Claim.Holds);
}

/** Before the gate, as deep as this share of its width. */
function addBar(shapes: Shapes, { leftX, leftY, rightX, rightY }: Gate, share: number): void {
  const [backX, backY] = [share * (rightY - leftY), share * (leftX - rightX)];
  addCorner(shapes, leftX, leftY);
  addCorner(shapes, rightX, rightY);
  addCorner(shapes, rightX + backX, rightY + backY);
  addCorner(shapes, rightX + backX, rightY + backY);
  addCorner(shapes, leftX + backX, leftY + backY);
  addCorner(shapes, leftX, leftY);
}

function addArrowhead(shapes: Shapes, { leftX, leftY, rightX, rightY }: Gate): void {
  addCorner(shapes, leftX, leftY);
  addCorner(shapes, rightX, rightY);
  addCorner(shapes, (leftX + rightX) / 2 + leftY - rightY, (leftY + rightY) / 2 + rightX - leftX);
}
