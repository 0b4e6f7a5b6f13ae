import { Container } from 'pixi.js';
import { type CrowdWorld, stateOf } from '../../components/world.js';
import { checkArray, checkObject, refuse } from '../../geometry/primitives/checks.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { watchWorld } from '../sync/membership.js';
import { agentsLayer, corridorsLayer, velocitiesLayer } from './agent-layers.js';
import { candidatesLayer } from './candidates-layer.js';
import { fieldLayer } from './field-layer.js';
import { type AgentLook, checkLook, type Draw, type Layer } from './layer.js';
import { areasLayer, floorLayer, linksLayer, meshLayer, regionsLayer, wallsLayer } from './mesh-layers.js';
import { type DebugTheme, readTheme } from './theme.js';
import { trafficLayer } from './traffic-layer.js';

/** The layers of a debug view, from the bottom up. */
export type LayerName =
  | 'floor'
  | 'regions'
  | 'areas'
  | 'mesh'
  | 'walls'
  | 'links'
  | 'field'
  | 'traffic'
  | 'corridors'
  | 'agents'
  | 'velocities'
  | 'candidates';

/**
 * Draws the world as it is, and returns it unchanged.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` once its view is destroyed.
 */
export type RenderSystem = <World extends CrowdWorld>(world: World) => World;

/** Options of {@link createDebugView}. */
export interface DebugViewOptions {
  /** The layers that start visible. Default: all but `regions`, `traffic` and `velocities`. */
  layers?: readonly LayerName[];
  /** Colours to use in place of the defaults. */
  theme?: Partial<DebugTheme>;
}

/** A crowd and its mesh as PixiJS objects, in the game's units. */
export interface DebugView extends AgentLook {
  /** Holds the layers. Add it under the game's camera. */
  readonly container: Container;
  /** A layer whose `visible` is false costs nothing. */
  readonly layers: Readonly<Record<LayerName, Container>>;
  /** The render system of each layer. */
  readonly systems: Readonly<Record<LayerName, RenderSystem>>;
  /** Runs all of them. Call it once a frame. */
  readonly system: RenderSystem;
  /** Frees the layers, with their buffers and textures, wherever they have been moved to. */
  destroy(): void;
}

const LAYERS: Record<LayerName, Layer> = {
  floor: floorLayer,
  regions: regionsLayer,
  areas: areasLayer,
  mesh: meshLayer,
  walls: wallsLayer,
  links: linksLayer,
  field: fieldLayer,
  traffic: trafficLayer,
  corridors: corridorsLayer,
  agents: agentsLayer,
  velocities: velocitiesLayer,
  candidates: candidatesLayer,
};

const HIDDEN: readonly LayerName[] = ['regions', 'traffic', 'velocities'];

/**
 * Makes the render systems, and the container that they draw into. They draw whichever world they are given.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createDebugView(options: DebugViewOptions = {}): DebugView {
  checkObject(options, 'options');
  const names = Object.keys(LAYERS) as LayerName[];
  const { layers: visible = names.filter((name) => !HIDDEN.includes(name)), theme = {} } = options;
  checkLayerNames(visible, names);
  const colors = readTheme(theme);

  const layers = {} as Record<LayerName, Container>;
  const systems = {} as Record<LayerName, RenderSystem>;
  const view: DebugView = {
    container: new Container({ label: 'bitnav', eventMode: 'none' }),
    layers,
    systems,
    position: null,
    colorOf: null,
    inspected: null,
    field: null,
    system(world) {
      for (const name of names) systems[name](world);
      return world;
    },
    destroy() {
      for (const owner of [...Object.values(layers), view.container]) owner.destroy({ children: true });
    },
  };
  for (const name of names) {
    layers[name] = view.container.addChild(new Container({ label: name, visible: visible.includes(name) }));
    systems[name] = asSystem(layers[name], LAYERS[name](layers[name], colors, view), view);
  }
  return view;
}

function asSystem(container: Container, draw: Draw, look: AgentLook): RenderSystem {
  return (world) => {
    const crowd = stateOf(world);
    checkLook(look);
    if (container.destroyed) {
      throw new NavError('INVALID_STATE', 'The debug view has been destroyed; take its system out of the loop.');
    }
    if (container.visible) {
      watchWorld(crowd);
      draw(crowd);
    }
    return world;
  };
}

function checkLayerNames(given: readonly LayerName[], names: readonly LayerName[]): void {
  checkArray(given, 'options.layers');
  for (let i = 0; i < given.length; i++) {
    if (!names.includes(given[i])) refuse(`options.layers[${i}]`, given[i], `one of ${names.join(', ')}`);
  }
}
