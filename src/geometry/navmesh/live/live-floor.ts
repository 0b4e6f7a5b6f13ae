import type { LiveBvh } from '../../bvh/live-bvh.js';
import type { Plane } from '../../cdt/plane.js';
import { createSlotSet } from '../../primitives/slot-set.js';
import { findBounds, findRegions } from '../assemble.js';
import { createEditLog } from '../edits.js';
import type { SearchGraph } from '../graph/graph.js';
import { createLinks } from '../links.js';
import type { NavMesh } from '../mesh.js';
import { createCovers } from './covers.js';
import { isLoadedAt } from './draw.js';
import { freezeLive } from './freeze.js';
import type { LiveGraph } from './graph/live-graph.js';
import { graphWithout } from './graph/repair.js';
import { createSiteBvh, type Live, type Origin, type Site } from './state.js';

/** A class, since engines keep an object fast only if its getters are on a shared prototype. */
export class LiveFloor implements Live {
  vertices: Float64Array = new Float64Array(0);
  triangles = new Uint32Array(0);
  twins = new Int32Array(0);
  markers = new Int32Array(0);
  areaTypes = new Uint8Array(0);
  readonly heights = null;
  triangleCount = 0;
  areas = new Float64Array(0);
  centroids = new Float64Array(0);
  bounds = findBounds(this.vertices);
  tolerance = 0;
  readonly bvh: LiveBvh;
  links = createLinks(0);
  readonly graph = null;
  readonly edits = createEditLog();
  readonly site: Site;
  readonly plane: Plane;
  readonly origin: Origin;
  covers = createCovers();
  readonly typeCounts = new Int32Array(255);
  types = new Uint8Array(0);
  readonly graphs: LiveGraph[] = [];
  readonly found = createSlotSet();
  #counted = { version: -1, regions: new Int32Array(0) as Int32Array, regionCount: 0 };

  constructor(site: Site, plane: Plane, origin: Origin) {
    this.site = site;
    this.plane = plane;
    this.bvh = createSiteBvh(site);
    this.origin = origin;
  }

  get version(): number {
    return this.edits.version;
  }

  get regions(): Int32Array {
    if (this.#counted.version !== this.version) this.#counted = { version: this.version, ...findRegions(this) };
    return this.#counted.regions;
  }

  get regionCount(): number {
    return this.regions && this.#counted.regionCount;
  }

  graphWithout(blocks: ((type: number) => number) | null): SearchGraph {
    return graphWithout(this, blocks);
  }

  isLoadedAt(x: number, y: number): boolean {
    return isLoadedAt(this, x, y);
  }

  freeze(): NavMesh {
    return freezeLive(this, { deferGraph: true });
  }
}
