import { Kind } from './drawing.js';
import { crossEdge, type Face, type Overlay } from './overlay.js';

/**
 * Perimeter -> how many holes spare it: those that strictly contain it and themselves lie in another perimeter.
 * An island may touch its hole at points, as on a grid, but not along an edge.
 */
export function countSparingHoles(overlay: Overlay, faces: readonly Face[]): Int32Array {
  const { kinds } = overlay.drawing;
  const counts = new Int32Array(kinds.length);
  const mayBeIsland = ({ rings }: Face) =>
    rings.length > 2 && kinds[rings[1]] === Kind.Perimeter && rings.some((ring) => kinds[ring] === Kind.Hole);
  if (!faces.some(mayBeIsland)) return counts;
  const containers = findContainers(kinds, faces);
  dropTouchingHoles(overlay, containers);
  for (const [ring, holes] of containers) {
    if (kinds[ring] === Kind.Perimeter) counts[ring] = holes.filter((hole) => containers.get(hole)?.length).length;
  }
  return counts;
}

/** Perimeter -> the holes that cover all its faces, and hole -> the perimeters that do. */
function findContainers(kinds: readonly Kind[], faces: readonly Face[]): Map<number, number[]> {
  const containers = new Map<number, number[]>();
  const seenAt = new Int32Array(kinds.length);
  const seenBefore = new Int32Array(kinds.length);
  for (const [face, { rings, ringsBefore }] of faces.entries()) {
    for (const ring of rings) seenAt[ring] = face;
    for (const ring of ringsBefore) seenBefore[ring] = face;
    const hasLeftSome = ringsBefore.some((ring) => seenAt[ring] !== face);
    for (const ring of rings) {
      // A ring can be found outside another only on entering the one or leaving the other.
      if (kinds[ring] > Kind.Hole || (seenBefore[ring] === face && !hasLeftSome)) continue;
      const otherKind = kinds[ring] === Kind.Hole ? Kind.Perimeter : Kind.Hole;
      const stillCovers = (other: number) => kinds[other] === otherKind && seenAt[other] === face;
      containers.set(ring, (containers.get(ring) ?? rings).filter(stillCovers));
    }
  }
  return containers;
}

function dropTouchingHoles(overlay: Overlay, containers: Map<number, number[]>): void {
  const { cdt, kindBits, drawing } = overlay;
  const both = (1 << Kind.Perimeter) | (1 << Kind.Hole);
  for (const label of cdt.labels.subarray(0, 3 * cdt.triangleCount)) {
    if (label <= 0 || (kindBits[label] & both) !== both) continue;
    const rings = new Set(crossEdge(overlay, [], label));
    const isApart = (hole: number) => !rings.has(hole);
    for (const ring of rings) {
      if (drawing.kinds[ring] === Kind.Perimeter) containers.set(ring, containers.get(ring)?.filter(isApart) ?? []);
    }
  }
}
