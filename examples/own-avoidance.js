// Replaces stage 3 with avoidance of your own: here, a swerve to the right of whoever is ahead.
import { addEntity, createWorld, pipe, query } from 'bitecs';
import {
  addAgent,
  createGrid,
  integrateSystem,
  navMeshFromGrid,
  neighboursOf,
  replanSystem,
  setGoal,
  spatialHashSystem,
  withCrowd,
} from 'bitnav';

const world = withCrowd(createWorld(), navMeshFromGrid(createGrid(20, 20)));
const { Agent, Arrived, Position, DesiredVelocity, Velocity } = world.crowd.components;

/** Reads DesiredVelocity and the neighbours, and writes Velocity. Stage 4 still keeps to top speed and out of walls. */
function swerveSystem() {
  for (const eid of query(world, [Agent])) {
    const [wantX, wantY] = [DesiredVelocity.x[eid], DesiredVelocity.y[eid]];
    let swerve = 0;
    for (const other of neighboursOf(world, eid)) {
      const [dx, dy] = [Position.x[other] - Position.x[eid], Position.y[other] - Position.y[eid]];
      if (dx * wantX + dy * wantY > 0) swerve += 2 / (dx * dx + dy * dy);
    }
    Velocity.x[eid] = wantX + swerve * wantY;
    Velocity.y[eid] = wantY - swerve * wantX;
  }
  return world;
}

// Eight agents on a circle change sides.
const eids = Array.from({ length: 8 }, (_, i) => {
  const [x, y] = [7 * Math.cos((i * Math.PI) / 4), 7 * Math.sin((i * Math.PI) / 4)];
  const eid = addEntity(world);
  addAgent(world, eid, { x: 10 + x, y: 10 + y, radius: 0.5, maxSpeed: 2 });
  setGoal(world, eid, { x: 10 - x, y: 10 - y });
  return eid;
});

const tick = pipe(replanSystem, spatialHashSystem, swerveSystem, integrateSystem);
world.crowd.dt = 1 / 60;
let closest = Infinity;
for (let frame = 0; frame < 12 * 60; frame++) {
  tick(world);
  for (const eid of eids) {
    for (const other of neighboursOf(world, eid)) {
      closest = Math.min(closest, Math.hypot(Position.x[other] - Position.x[eid], Position.y[other] - Position.y[eid]));
    }
  }
}
console.log(`${query(world, [Arrived]).length} of 8 arrived, and their centres stayed ${closest.toFixed(2)} apart`);
