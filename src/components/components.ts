/** One number for each entity id. */
export type NumberColumn = Float64Array | Float32Array | number[];

/** A component with an x and a y for each entity id. */
export interface VectorComponent {
  readonly x: NumberColumn;
  readonly y: NumberColumn;
}

/**
 * The crowd's bitecs components, indexed by unversioned entity id. They are the truth: a game may write them, and the
 * write counts in the next tick. Lengths are in the game's units, and time is in seconds. Every agent has all of them
 * but `Goal` and the tags of its state and order.
 */
export interface CrowdComponents {
  /** Tags the entities that the systems touch. */
  readonly Agent: object;
  /** The centre of the disc. */
  readonly Position: VectorComponent;
  /** The height of the floor under the agent. On floors above one another, write it with `Position` to pick one. */
  readonly Elevation: { readonly value: Float64Array };
  /** Chosen by `sampledVOSystem`; `integrateSystem` leaves the velocity that the agent really had. */
  readonly Velocity: VectorComponent;
  /** What the agent would do with nobody about. `replanSystem` writes it; a game's write holds for one tick. */
  readonly DesiredVelocity: { readonly x: Float32Array; readonly y: Float32Array };
  /** The unit vector along which it faces. */
  readonly Heading: { readonly x: Float32Array; readonly y: Float32Array };
  /** Radians a second. Above 0, the agent walks only along its heading; 0 turns at once. */
  readonly TurnRate: { readonly value: Float32Array };
  readonly Radius: { readonly value: Float64Array };
  readonly MaxSpeed: { readonly value: Float64Array };
  /** 0 picks a limit that suits the agent's radius and speed. */
  readonly MaxAcceleration: { readonly value: Float32Array };
  /** Who gives way to whom. An agent avoids those whose `layers` share a bit with its `mask`. */
  readonly Avoidance: {
    readonly priority: Uint8Array;
    readonly immovable: Uint8Array;
    readonly layers: Int32Array;
    readonly mask: Int32Array;
  };
  /** An entity has this component while it has a goal. `z` picks the floor; NaN takes any. */
  readonly Goal: {
    readonly x: Float64Array;
    readonly y: Float64Array;
    readonly z: Float32Array;
    readonly arriveRadius: Float64Array;
  };
  /** Tags the agents whose `agentState` is `'arrived'`, and `'blocked'`. The crowd adds and removes them. */
  readonly Arrived: object;
  readonly Blocked: object;
  /** Tag the agents under the orders `approach`, `moveGroup` and `flee`, which write `Goal` themselves. */
  readonly Approaching: object;
  readonly Marching: object;
  readonly Fleeing: object;
  /** Where the agent's waypoints lie in the crowd's pool, and which one is next. A write has no effect. */
  readonly Corridor: { readonly offset: Int32Array; readonly length: Int32Array; readonly cursor: Int32Array };
}

/** The game's own arrays, for the crowd to use in place of its own. */
export type AdoptedComponents = Partial<Pick<CrowdComponents, 'Position' | 'Velocity'>>;

export const DEFAULT_LAYERS = 1;
export const EVERY_LAYER = -1;

/** Helper threads can read components that are `isShared`. */
export function createComponents(capacity: number, adopted: AdoptedComponents, isShared: boolean): CrowdComponents {
  const Memory = isShared ? SharedArrayBuffer : ArrayBuffer;
  const floats = () => new Float64Array(new Memory(8 * capacity));
  const singles = () => new Float32Array(new Memory(4 * capacity));
  const ints = () => new Int32Array(new Memory(4 * capacity));
  const bytes = () => new Uint8Array(new Memory(capacity));
  return {
    Agent: {},
    Position: adopted.Position ?? { x: floats(), y: floats() },
    Elevation: { value: floats().fill(NaN) },
    Velocity: adopted.Velocity ?? { x: floats(), y: floats() },
    DesiredVelocity: { x: singles(), y: singles() },
    Heading: { x: singles().fill(1), y: singles() },
    TurnRate: { value: singles() },
    Radius: { value: floats() },
    MaxSpeed: { value: floats() },
    MaxAcceleration: { value: singles() },
    Avoidance: {
      priority: bytes(),
      immovable: bytes(),
      layers: ints().fill(DEFAULT_LAYERS),
      mask: ints().fill(EVERY_LAYER),
    },
    Goal: { x: floats(), y: floats(), z: singles().fill(NaN), arriveRadius: floats() },
    Arrived: {},
    Blocked: {},
    Approaching: {},
    Marching: {},
    Fleeing: {},
    Corridor: { offset: ints(), length: ints(), cursor: ints() },
  };
}

/** Puts back the values that a game need not write, so that a recycled id inherits none of them. */
export function resetOptionalValues(components: CrowdComponents, id: number): void {
  const { Elevation, DesiredVelocity, Heading, TurnRate, MaxAcceleration, Avoidance, Goal } = components;
  Elevation.value[id] = Goal.z[id] = NaN;
  DesiredVelocity.x[id] = DesiredVelocity.y[id] = MaxAcceleration.value[id] = Goal.arriveRadius[id] = 0;
  Heading.x[id] = 1;
  Heading.y[id] = TurnRate.value[id] = 0;
  Avoidance.priority[id] = Avoidance.immovable[id] = 0;
  Avoidance.layers[id] = DEFAULT_LAYERS;
  Avoidance.mask[id] = EVERY_LAYER;
}

/** What every agent has beside its tag and the two components that a game may own. */
export function ownComponents(components: CrowdComponents): object[] {
  const { Elevation, DesiredVelocity, Heading, TurnRate, Radius, MaxSpeed, MaxAcceleration } = components;
  const { Avoidance, Corridor } = components;
  return [Elevation, DesiredVelocity, Heading, TurnRate, Radius, MaxSpeed, MaxAcceleration, Avoidance, Corridor];
}
