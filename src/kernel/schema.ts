// The records that the mover and the planner share. The build turns each into a class for either side, in
// `records.generated.ts`, so that both write `row.radius`.

/**
 * An agent, as the mover knows it. Four fields of four agents share a cache line, so one SIMD load reads a field of
 * four agents. The like lines of a block of rows form a strip, so a phase streams through just the paragraphs that it
 * uses. Lengths are in the game's units, and times in seconds.
 */
export const ROW = {
  x: 'f64',
  y: 'f64',
  /** A corner to round, a point to reach, or the home of an agent that stands. */
  waypointX: 'f64',
  waypointY: 'f64',

  /** Its own velocity, without the push. */
  velocityX: 'f32',
  velocityY: 'f32',
  radius: 'f32',
  /** `Flag` bits, and the priority above them. */
  flags: 'i32',

  desiredX: 'f32',
  desiredY: 'f32',
  /** On the ground that it stands on. */
  maxSpeed: 'f32',
  acceleration: 'f32',

  /** How far from the waypoint to pass: above 0 with the corner on its left, below 0 on its right, 0 for a point. */
  turnRadius: 'f32',
  /** The unit direction in which it leaves the waypoint, or in which it is steered. */
  exitX: 'f32',
  exitY: 'f32',
  /** The speed to brake to by the waypoint. */
  exitSpeed: 'f32',

  /** The least distance to the waypoint so far. Progress is a fall in it. */
  closest: 'f32',
  /** Seconds of poor progress, which good progress pays off. */
  stall: 'f32',
  /** The planner is called when a walker is nearer than this to its waypoint, or a stander further from it. */
  alarm: 'f32',
  /** The planner is also called when this is below 0. It counts down while the agent is stalled or `Watched`. */
  reviewIn: 'f32',

  /** The most speed that it desires. */
  speedLimit: 'f32',
  /** How far short of the waypoint it stops. */
  stopDistance: 'f32',
  /** The length of its corridor after the waypoint. */
  beyond: 'f32',
  /** How readily it gives way. 0 is immovable. */
  inverseMass: 'f32',

  /** The velocity that scoring chose, while it is `Dodging`. */
  chosenX: 'f32',
  chosenY: 'f32',
  headingX: 'f32',
  headingY: 'f32',

  /** The entity id without its version. */
  id: 'i32',
  /** The tick at which it next weighs its neighbours. 0 is at once. */
  thinkAt: 'i32',
  /** How many stalled walkers stand between it and the head of its queue: as others see it, and as just counted. */
  queueDepth: 'f32',
  nextQueueDepth: 'f32',

  /** This tick's displacement, and the longest that contacts may make it. */
  moveX: 'f32',
  moveY: 'f32',
  maxStride: 'f32',
  /** No neighbour's rim is nearer than this. */
  clearance: 'f32',

  /** The velocity from `pushAgent`. */
  pushX: 'f32',
  pushY: 'f32',
  /** How far it has come since it was in `triangle`. No wall lies between. */
  driftX: 'f32',
  driftY: 'f32',

  /** Two half-planes that hold the nearest walls: the unit vector toward each, and the gap from the rim. */
  firstWallX: 'f32',
  firstWallY: 'f32',
  firstWallGap: 'f32',
  /** How far it can move before it could touch any other wall. */
  leeway: 'f32',
  secondWallX: 'f32',
  secondWallY: 'f32',
  secondWallGap: 'f32',
  /** Ground of this `Rank` or higher counts as a wall while it can; 0 for none. Negated, it waits for a stall to end. */
  shunnedRank: 'i32',
  triangle: 'i32',
} as const;

/** What holds for the whole crowd. A `usize` is the address of an array. */
export const SETTINGS = {
  /** Units of the spatial hash in one of the game's. */
  hashScale: 'f64',
  dt: 'f32',
  tick: 'i32',
  rowCount: 'i32',
  /** The rows in the spatial hash. */
  slotCount: 'i32',
  /** 1 in a tick that leaves the spatial hash out, so that nobody has neighbours. */
  isBlind: 'i32',
  levelCount: 'i32',
  keyCount: 'i32',
  /** 1 if some agents may ignore each other, by layer or by floor. */
  isFiltered: 'i32',
  /** Agents further apart in height than `floorGap + floorGapPerRadius * (sum of radii)` ignore each other. */
  floorGap: 'f32',
  floorGapPerRadius: 'f32',

  rows: 'usize',
  /** Id -> the address of its row, or 0. */
  rowOfId: 'usize',
  /** Each chunk's `Tally`, and a list that lasts for a phase or two, as of the ids that need the planner. */
  tallies: 'usize',
  listed: 'usize',

  /** The spatial hash: key -> its first slot, and slot -> a row with its place and radius in hash units. */
  keyStarts: 'usize',
  slotRows: 'usize',
  slotX: 'usize',
  slotY: 'usize',
  slotRadius: 'usize',
  contacts: 'usize',
  contactsPerChunk: 'i32',

  /** Ten columns of a word for each row, which any phase may use, and the bytes from one to the next. */
  scratch: 'usize',
  columnBytes: 'i32',
  /** No agent has had an id this high. 0 where so few ids are agents' that it is quicker to go by rows. */
  idSpan: 'i32',
  /** Id -> `Written` bits, and the ids that have any. */
  written: 'usize',
  writtenIds: 'usize',
  writtenCount: 'i32',

  /** Mirrors of the components, by id. */
  positionX: 'usize',
  positionY: 'usize',
  velocityX: 'usize',
  velocityY: 'usize',
  /** Bits 0 to 3 say which of those four hold float32, as the game's own arrays may. */
  singles: 'i32',
  desiredX: 'usize',
  desiredY: 'usize',
  headingX: 'usize',
  headingY: 'usize',
  elevation: 'usize',
  turnRate: 'usize',
  layers: 'usize',
  mask: 'usize',
  /** Id -> the id that it follows, and its terrain profile. */
  leader: 'usize',
  profile: 'usize',
  /** Profile -> 256 bits, set for the area types that it forbids. */
  ranks: 'usize',

  /** A copy of the mesh's arrays. `heights` is 0 on a flat mesh. */
  vertices: 'usize',
  triangles: 'usize',
  twins: 'usize',
  areaTypes: 'usize',
  heights: 'usize',
  triangleCount: 'i32',
  /** For each thread and triangle a place in a queue and a mark, for the search for walls. */
  floodQueue: 'usize',
  floodMarks: 'usize',
} as const;

/** One grid of the spatial hash, which holds the agents of a range of sizes. */
export const LEVEL = {
  /** The largest radius in it, in the game's units. */
  maxRadius: 'f32',
  /** A cell is `1 << cellShift` hash units wide. */
  cellShift: 'i32',
  /** Cell (column, row) has the key `firstKey + ((row * keysPerRow + column) & keyMask)`. */
  firstKey: 'i32',
  keysPerRow: 'i32',
  keyMask: 'i32',
} as const;

/** What the phases counted in one chunk. */
export const TALLY = {
  listed: 'i32',
  stuck: 'i32',
  awake: 'i32',
  intruders: 'i32',
  /** Contacts that the solver's last pass corrected. */
  corrected: 'i32',
  /** Contacts within the chunk, and with rows of other chunks. Together they may exceed `contactsPerChunk`. */
  innerContacts: 'i32',
  seamContacts: 'i32',
} as const;
