import { refuse } from '../../primitives/checks.js';
import type { LiveMesh } from '../mesh.js';
import type { Live } from './state.js';

export function checkLive(live: LiveMesh, name = 'live'): asserts live is Live {
  if (typeof live?.graphWithout !== 'function') refuse(name, live, 'a live mesh, as createLiveMesh returns it');
}
