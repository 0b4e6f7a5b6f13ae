// A game that does everything at once. What happens in a tick follows from its number, a seed and from `state`, so it can be
// rolled back. It uses the built package, which vitest does not slow down.
import { addEntity, createWorld } from 'bitecs';
import * as nav from 'bitnav';
import { createRandom } from '../../src/geometry/primitives/random.js';

export const TICKS_PER_SECOND = 20;

const SIDE = 144;
const PITCH = 12;
const FEWEST = 3200;
const MOST = 3500;
const CARTS = 8;
const CART_RADIUS = 1.2;
/** In cells, along each axis. */
const TRIP = 20;
/** Each round opens with a battle, in which orders and edits come this many times as often as after it. */
const ROUND_SECONDS = 300;
const BATTLE_SECONDS = 10;
const BATTLE_PACE = 20;

/** In each square of the map, a room with a door in its west wall and a gap in its east wall. */
function isWall(x, y) {
  const [across, up] = [x % PITCH, y % PITCH];
  const isRim = Math.max(Math.abs(across - 5), Math.abs(up - 5)) === 3;
  return isRim && up !== 5 && !(across === 8 && up === 6);
}

export function startGame(options = {}) {
  const grid = nav.createGrid(SIDE, SIDE);
  /** The game's own account of the walls, shut doors included. */
  const blocked = Uint8Array.from({ length: SIDE * SIDE }, (_, i) => Number(isWall(i % SIDE, Math.floor(i / SIDE))));
  blocked.forEach((isBlocked, i) => {
    if (isBlocked) nav.paintCells(grid, { x: i % SIDE, y: Math.floor(i / SIDE) });
  });
  const live = nav.createLiveMesh({ grid });
  const world = nav.withObstacles(nav.withCrowd(createWorld(), live, { capacity: 4000, ...options }));
  const rooms = SIDE / PITCH;
  const doors = Array.from({ length: rooms * rooms }, (_, i) => {
    const door = { eid: addEntity(world), x: PITCH * (i % rooms) + 2, y: PITCH * Math.floor(i / rooms) + 5 };
    nav.addDoor(world, door.eid, { shape: 'vertical', x: door.x, y: door.y, length: 1, open: true });
    return door;
  });
  const carts = Array.from({ length: CARTS }, () => addEntity(world));
  const spare = Array.from({ length: MOST }, () => addEntity(world));
  const game = { world, live, doors, carts, state: { blocked, spare, alive: [], cartPlaces: [] } };
  const dice = createDice(-1);
  while (game.state.alive.length < (FEWEST + MOST) / 2) spawn(game, dice);
  return game;
}

function createDice(seed) {
  const random = createRandom(seed);
  const below = (end) => Math.floor(end * random());
  const near = (at) => Math.min(SIDE, Math.max(0, at + TRIP * (2 * random() - 1)));
  return { random, below, pick: (list) => list[below(list.length)], near: ({ x, y }) => ({ x: near(x), y: near(y) }) };
}

function placeOf({ world }, eid) {
  const { Position } = world.crowd.components;
  return { x: Position.x[eid], y: Position.y[eid] };
}

function spawn({ world, state }, { random, pick, near }) {
  const eid = state.spare.pop();
  const place = { x: SIDE * random(), y: SIDE * random() };
  const trait = pick([
    {},
    {},
    { turnRate: 4 },
    { priority: 1 },
    { squeeze: true },
    { costs: [1, 3], speeds: [1, 0.5] },
  ]);
  state.alive.push(eid);
  nav.addAgent(world, eid, { ...place, radius: pick([0.2, 0.25, 0.3, 0.45]), maxSpeed: 2 + 2 * random(), ...trait });
  nav.setGoal(world, eid, near(place));
}

function kill({ world, state }, { below }) {
  const [eid] = state.alive.splice(below(state.alive.length), 1);
  nav.removeAgent(world, eid);
  state.spare.unshift(eid);
}

function giveOrder(game, { random, pick, near }) {
  const { world, state } = game;
  const eid = pick(state.alive);
  const place = placeOf(game, eid);
  const around = state.alive.filter((other) => {
    const { x, y } = placeOf(game, other);
    return other !== eid && Math.abs(x - place.x) < 4 && Math.abs(y - place.y) < 4;
  });
  const other = pick(around) ?? (eid === state.alive[0] ? state.alive[1] : state.alive[0]);
  pick([
    () => nav.follow(world, eid, other),
    () => nav.approach(world, eid, other, { range: 3 * random(), lineOfSight: random() < 0.5 }),
    () => nav.approach(world, eid, near(place), { range: 4, minRange: 2 }),
    () => nav.moveGroup(world, around.slice(0, 9), near(place), { formation: pick(['keep', 'block', 'line']) }),
    () => nav.flee(world, eid, pick([other, place]), { distance: 8 }),
    () => nav.holdPosition(world, eid),
    () => nav.clearGoal(world, eid),
  ])();
}

/** Builds, clears or muddies a cell in a street, works a door, or moves a cart. */
function editMap({ world, live, doors, carts, state }, { random, below, pick }) {
  const door = pick(doors);
  const kind = below(3);
  if (kind === 0) {
    const cell = { x: door.x + 8, y: door.y + below(2), width: 1, height: 1, cells: below(3) };
    nav.setCells(live, cell);
    state.blocked[cell.y * SIDE + cell.x] = Number(cell.cells === 0);
  } else if (kind === 1) {
    const isOpen = random() < 0.7;
    nav.setDoorOpen(world, door.eid, isOpen);
    state.blocked[door.y * SIDE + door.x] = Number(!isOpen);
  } else {
    const cart = below(CARTS);
    if (state.cartPlaces[cart]) nav.removeObstacle(world, carts[cart]);
    state.cartPlaces[cart] = { x: SIDE * random(), y: SIDE * random() };
    nav.addObstacle(world, carts[cart], { shape: 'circle', ...state.cartPlaces[cart], radius: CART_RADIUS });
  }
}

export function playTick(game, tick, seed = tick) {
  const { world, state } = game;
  const dice = createDice(seed);
  const { random, pick, near } = dice;
  if (random() < 0.5 && state.alive.length > FEWEST) kill(game, dice);
  if (random() < 0.5 && state.alive.length < MOST) spawn(game, dice);
  const pace = (tick / TICKS_PER_SECOND) % ROUND_SECONDS < BATTLE_SECONDS ? 1 : 1 / BATTLE_PACE;
  if (random() < pace / 2) editMap(game, dice);
  if (random() < pace) giveOrder(game, dice);
  for (let i = 0; i < 2; i++) {
    const eid = pick(state.alive);
    nav.setGoal(world, eid, near(placeOf(game, eid)));
  }
  nav.pushAgent(world, pick(state.alive), { x: 40 * random() - 20, y: 40 * random() - 20 });
  nav.tickCrowd(nav.obstacleSystem(world), 1 / TICKS_PER_SECOND);
}

/** The agents that have a value that is not finite, or are deeper in a wall than `tolerance` radii. */
export function listFaults({ world, state }, tolerance) {
  const { Position, Velocity, Heading, Radius } = world.crowd.components;
  return state.alive.flatMap((eid) => {
    const [x, y, radius] = [Position.x[eid], Position.y[eid], Radius.value[eid]];
    const motion = Velocity.x[eid] + Velocity.y[eid] + Heading.x[eid] + Heading.y[eid];
    const clearance = clearanceAt(state, x, y);
    return Number.isFinite(motion) && clearance >= (1 - tolerance) * radius ? [] : { eid, x, y, radius, clearance };
  });
}

/** The distance to the nearest wall, if that is under a cell. */
function clearanceAt({ blocked, cartPlaces }, x, y) {
  let nearest = Math.min(x, y, SIDE - x, SIDE - y);
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      if (column < 0 || column >= SIDE || !blocked[row * SIDE + column]) continue;
      const [dx, dy] = [Math.max(0, column - x, x - column - 1), Math.max(0, row - y, y - row - 1)];
      nearest = Math.min(nearest, Math.sqrt(dx * dx + dy * dy));
    }
  }
  for (const cart of cartPlaces) {
    if (cart) nearest = Math.min(nearest, Math.sqrt((x - cart.x) ** 2 + (y - cart.y) ** 2) - CART_RADIUS);
  }
  return nearest;
}
