// Where floor spans more than a full turn round a vertex, a flood along a leg that touches the vertex also reaches the
// floor over or under the leg.
import type { Capsule } from '../../navmesh/capsule.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import type { Span } from './spans.js';

/**
 * Of spans in order of their starts, keeps those on a chain that runs with no step in height from the leg's start to
 * `to`, and sets `to.triangle` to its last. If there is no such chain, all are kept, as are mere touches.
 */
export function keepToOneFloor(mesh: NavMesh, leg: Capsule, spans: Span[], to: Spot): Span[] {
  const noise = 1e6 * mesh.tolerance;
  const under = spans.filter((span) => span.triangle >= 0);
  if (under.reduce((sum, span) => sum + span.to - span.from, 0) <= leg.length + noise) return spans;

  const probe = createSpot();
  const heightOn = ({ triangle }: Span, distance: number) => {
    probe.x = leg.x + distance * leg.dirX;
    probe.y = leg.y + distance * leg.dirY;
    probe.triangle = triangle;
    setHeight(mesh, probe);
    return probe.z;
  };
  // Each span that a chain from the start gets to, and the spans just before it.
  const reached = new Map<Span, Span[]>();
  let open: Span[] = [];
  for (const span of under) {
    open = open.filter((other) => other.to >= span.from);
    const before = open.filter(
      (other) => other.to < span.to && Math.abs(heightOn(other, other.to) - heightOn(span, other.to)) <= noise,
    );
    if (span.from > 0 && before.length === 0) continue;
    reached.set(span, before);
    open.push(span);
  }
  const ends = open.filter((span) => span.to >= leg.length && !(Math.abs(heightOn(span, span.to) - to.z) > noise));
  if (ends.length === 0) return spans;
  const kept = new Set(ends);
  for (const span of kept) for (const other of reached.get(span) ?? []) kept.add(other);
  to.triangle = ends[0].triangle;
  return spans.filter((span) => span.triangle < 0 || span.to - span.from <= noise || kept.has(span));
}
