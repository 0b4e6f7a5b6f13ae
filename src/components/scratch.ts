/** Working space that carries nothing from one tick to the next. Doubles travel in it so that none is boxed. */
export function createScratch(capacity: number) {
  return {
    /** Where `walkTo` and `slide` are asked to go. */
    toX: NaN,
    toY: NaN,
    /** From the disc's rim to the nearest cached wall, as `senseWalls` last found. */
    wallGap: NaN,
    /** The unit vector and the distance that `aimAt` found. */
    aimX: NaN,
    aimY: NaN,
    aimDistance: NaN,
    /** The speed at which to follow the aim. */
    speed: NaN,
    /** The limit of the agent being steered, in units per second squared. */
    acceleration: NaN,
    /** The triangles that a search for walls has reached, and the stamps that mark them. */
    flood: [] as number[],
    floodedAt: new Float64Array(0),
    floodStamp: 0,
    /** The walls that it found, laid out like an agent's own. */
    walls: new Float32Array(64),
    wallDistSq: new Float32Array(16),
    /** Contacts: its two bodies in `pairs`, and the floats of `Contact` in `contacts`. */
    pairs: new Int32Array(0),
    contacts: new Float32Array(0),
    /** The ids that a loop over the common case leaves to the general code. A loop with no calls in it runs faster. */
    leftOver: new Int32Array(capacity),
    /** The ids that are in some contact. */
    touching: new Int32Array(capacity),
    /** Id -> its place in `touching`, and by that place the floats of `Mover`. */
    moverOf: new Int32Array(capacity),
    movers: new Float32Array(0),
    /** Id -> what its contacts add to this tick's displacement. Zero between ticks. */
    pushX: new Float32Array(capacity),
    pushY: new Float32Array(capacity),
    /** A few agents' sizes, to take a median of. */
    sample: new Float64Array(15),
  };
}

export type Scratch = ReturnType<typeof createScratch>;
