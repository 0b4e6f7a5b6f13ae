// Triangulate a set of segments with holes.
import { triangulate } from 'bitnav/geometry';

// A square plate, with a square cut out of it. A hole is marked by any point inside it.
const plate = {
  points: [0, 0, 10, 0, 10, 10, 0, 10, 4, 4, 6, 4, 6, 6, 4, 6],
  segments: [0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6, 6, 7, 7, 4],
  holes: [5, 5],
};

const { triangles } = triangulate(plate);
console.log(`${triangles.length / 3} triangles:`);
for (let i = 0; i < triangles.length; i += 3) console.log(`  ${triangles.slice(i, i + 3).join(' ')}`);

const fine = triangulate(plate, { minAngle: 30, maxArea: 2 });
console.log(`Refined: ${fine.triangles.length / 3} triangles, ${fine.status}`);
