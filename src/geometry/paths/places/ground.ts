import type { Flood } from '../../navmesh/flood.js';
import type { SearchGraph } from '../../navmesh/graph/graph.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import type { Costs } from '../../primitives/costs.js';
import { createDisc, type Disc, setDisc } from '../disc.js';
import { graphOf, wholeGraphOf } from '../graphs.js';
import { queryOf } from '../queries/query.js';
import type { Budget } from '../work.js';

export interface Walker {
  radius: number;
  costs: Costs | null;
}

/** Who walks, and where. */
export interface Ground extends Budget {
  mesh: NavMesh;
  /** Its walls include the ground that the walker's costs forbid. */
  graph: SearchGraph;
  readonly disc: Disc;
  /** Shared by all who walk this mesh, so its lists do not outlast a pause. */
  flood: Flood;
}

export function createGround(mesh: NavMesh): Ground {
  return { mesh, graph: wholeGraphOf(mesh), disc: createDisc(), flood: queryOf(mesh).flood, steps: 0, maxSteps: 0 };
}

export function setMesh(ground: Ground, mesh: NavMesh): void {
  ground.mesh = mesh;
  ground.graph = wholeGraphOf(mesh);
  ground.flood = queryOf(mesh).flood;
}

/** Does now what a walker's first search could not pause in: it builds the graph, and on a live mesh tells its groups. */
export function prepareWalker(mesh: NavMesh, walker: Walker): void {
  graphOf(mesh, walker.costs).groups.labelsFor?.(setDisc(createDisc(), mesh, walker).widthSq);
}

export function setWalker<Walked extends Ground>(ground: Walked, walker: Walker): Walked {
  ground.graph = graphOf(ground.mesh, walker.costs);
  setDisc(ground.disc, ground.mesh, walker);
  return ground;
}
