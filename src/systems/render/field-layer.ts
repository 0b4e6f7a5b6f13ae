// A distance field as a lattice of arrows, in one colour for each goal. It is drawn again only for another field.
import { type DistanceField, sampleField } from '../../geometry/paths/fields/distance-field.js';
import type { Layer } from './layer.js';
import { addLine, beginShapes, createShapes, endShapes, type Shapes } from './shapes.js';

const ARROW_COUNT = 1200;
const ALPHA = 0.55;
/** As shares of the lattice's spacing. */
const HALF_LENGTH = 0.3;
const BARB = 0.2;

export const fieldLayer: Layer = (container, theme, look) => {
  const batches = theme.palette.map((color) => createShapes(container, 'line-list', color, ALPHA));
  let drawn: DistanceField | null = null;
  return ({ mesh }) => {
    const field = look.field?.isStale ? null : look.field;
    if (field === drawn) return;
    drawn = field;
    for (const lines of batches) beginShapes(lines, mesh.bounds);
    if (field) addArrows(batches, field);
    for (const lines of batches) endShapes(lines);
  };
};

function addArrows(batches: readonly Shapes[], field: DistanceField): void {
  const { minX, minY, maxX, maxY } = field.mesh.bounds;
  const [width, height] = [maxX - minX, maxY - minY];
  const spacing = Math.max(Math.sqrt((width * height) / ARROW_COUNT), (width + height) / ARROW_COUNT);
  for (let row = 0.5; row * spacing < height; row++) {
    for (let column = 0.5; column * spacing < width; column++) {
      const [x, y] = [minX + column * spacing, minY + row * spacing];
      const sample = sampleField(field, { x, y });
      if (sample === null) continue;
      const lines = batches[sample.goalIndex % batches.length];
      const [dx, dy] = [sample.x * spacing, sample.y * spacing];
      const [tipX, tipY] = [x + HALF_LENGTH * dx, y + HALF_LENGTH * dy];
      addLine(lines, x - HALF_LENGTH * dx, y - HALF_LENGTH * dy, tipX, tipY);
      for (const side of [-0.5, 0.5])
        addLine(lines, tipX, tipY, tipX - BARB * (dx + side * dy), tipY - BARB * (dy - side * dx));
    }
  }
}
