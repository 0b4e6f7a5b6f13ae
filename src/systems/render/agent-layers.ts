// The layers that show the agents, drawn afresh in every frame.
import { Gait } from '../../components/agent-table.js';
import { addDisc, beginDiscs, createDiscs, endDiscs } from './discs.js';
import { drawnPosition, type Layer, pixelSize } from './layer.js';
import { addLine, beginShapes, createShapes, endShapes } from './shapes.js';

/** So that a crowd shows from far away, a radius is enlarged to this many pixels, but by no more than this factor. */
const MIN_DRAWN_RADIUS = 1.5;
const MAX_ENLARGEMENT = 2.5;
/** A velocity is drawn as the way covered in this time. */
const VELOCITY_SECONDS = 0.5;
/** Below this share of its top speed, an agent keeps facing the way that it did. */
const MIN_TURNING_PACE = 0.15;
/** More corridors than this are drawn fainter, or they would hide the map. */
const CLEAR_CORRIDORS = 20;

export const agentsLayer: Layer = (container, theme, look) => {
  const discs = createDiscs(container, true);
  const colorOfState = [theme.idle, theme.planning, theme.moving, theme.arrived, theme.blocked];
  let headings = new Float32Array(0);
  return (crowd) => {
    const { members, agents } = crowd;
    const { Velocity, Radius, MaxSpeed } = crowd.components;
    const { x, y } = drawnPosition(crowd, look);
    const minRadius = MIN_DRAWN_RADIUS * pixelSize(container);
    if (headings.length !== crowd.capacity) headings = new Float32Array(crowd.capacity);
    beginDiscs(discs, crowd.mesh.bounds);
    for (let i = 0; i < members.count; i++) {
      const id = members.ids[i];
      const isTurning = Math.abs(Velocity.x[id]) + Math.abs(Velocity.y[id]) > MIN_TURNING_PACE * MaxSpeed.value[id];
      if (isTurning) headings[id] = Math.atan2(Velocity.y[id], Velocity.x[id]);
      const stateColor = agents.gait[id] === Gait.Steer ? theme.moving : colorOfState[agents.state[id]];
      const color = look.colorOf ? look.colorOf(agents.eid[id]) : stateColor;
      const radius = Math.min(Math.max(minRadius, Radius.value[id]), MAX_ENLARGEMENT * Radius.value[id]);
      addDisc(discs, x[id], y[id], radius, color).rotation = headings[id];
    }
    endDiscs(discs);
  };
};

export const corridorsLayer: Layer = (container, theme, look) => {
  const lines = createShapes(container, 'line-list', theme.corridors);
  return (crowd) => {
    const { members, agents, corridors } = crowd;
    const { offset, cursor, length } = crowd.components.Corridor;
    const position = drawnPosition(crowd, look);
    beginShapes(lines, crowd.mesh.bounds);
    for (let i = 0; i < members.count; i++) {
      const id = members.ids[i];
      if (agents.gait[id] !== Gait.Walk && agents.gait[id] !== Gait.Cross) continue;
      let x = position.x[id];
      let y = position.y[id];
      for (let waypoint = offset[id] + cursor[id]; waypoint < offset[id] + length[id]; waypoint++) {
        addLine(lines, x, y, corridors.x[waypoint], corridors.y[waypoint]);
        x = corridors.x[waypoint];
        y = corridors.y[waypoint];
      }
    }
    lines.mesh.alpha = 0.08 + 0.5 * Math.sqrt(CLEAR_CORRIDORS / Math.max(CLEAR_CORRIDORS, members.count));
    endShapes(lines);
  };
};

export const velocitiesLayer: Layer = (container, theme, look) => {
  const lines = createShapes(container, 'line-list', theme.velocities, 0.7);
  return (crowd) => {
    const { members } = crowd;
    const { Velocity } = crowd.components;
    const { x, y } = drawnPosition(crowd, look);
    beginShapes(lines, crowd.mesh.bounds);
    for (let i = 0; i < members.count; i++) {
      const id = members.ids[i];
      if (Velocity.x[id] === 0 && Velocity.y[id] === 0) continue;
      addLine(
        lines,
        x[id],
        y[id],
        x[id] + VELOCITY_SECONDS * Velocity.x[id],
        y[id] + VELOCITY_SECONDS * Velocity.y[id],
      );
    }
    endShapes(lines);
  };
};
