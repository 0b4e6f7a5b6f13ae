// The layers that show the agents, drawn afresh in every frame.
import { Mode } from '../../components/agent-table.js';
import { rowAt } from '../../kernel/mover.js';
import { followsCorridor } from '../planner/corridor.js';
import { reportedState } from '../planner/modes.js';
import { addDisc, beginDiscs, createDiscs, endDiscs } from './discs.js';
import { drawnPosition, type Layer, pixelSize } from './layer.js';
import { addLine, beginShapes, createShapes, endShapes } from './shapes.js';

/** So that a crowd shows from far away, a radius is enlarged to this many pixels, but by no more than this factor. */
const MIN_DRAWN_RADIUS = 1.5;
const MAX_ENLARGEMENT = 2.5;
/** A velocity is drawn as the way covered in this time. */
const VELOCITY_SECONDS = 0.5;
/** More corridors than this are drawn fainter, or they would hide the map. */
const CLEAR_CORRIDORS = 20;

export const agentsLayer: Layer = (container, theme, look) => {
  const discs = createDiscs(container, true);
  return (crowd) => {
    const { mirror, agents } = crowd;
    const { Heading, Radius } = crowd.components;
    const { x, y } = drawnPosition(crowd, look);
    const minRadius = MIN_DRAWN_RADIUS * pixelSize(container);
    beginDiscs(discs, crowd.mesh.bounds);
    // In order of id, so that discs that overlap do not flicker when the rows are reordered.
    for (let id = 0; id < mirror.span; id++) {
      if (agents.mode[id] === Mode.Absent) continue;
      const color = look.colorOf ? look.colorOf(agents.eid[id]) : theme[reportedState(crowd, id)];
      const radius = Math.min(Math.max(minRadius, Radius.value[id]), MAX_ENLARGEMENT * Radius.value[id]);
      addDisc(discs, x[id], y[id], radius, color).rotation = Math.atan2(Heading.y[id], Heading.x[id]);
    }
    endDiscs(discs);
  };
};

export const corridorsLayer: Layer = (container, theme, look) => {
  const lines = createShapes(container, 'line-list', theme.corridors);
  return (crowd) => {
    const { mover, agents, corridors } = crowd;
    const position = drawnPosition(crowd, look);
    beginShapes(lines, crowd.mesh.bounds);
    for (let i = 0; i < mover.settings.rowCount; i++) {
      const { id } = rowAt(mover, i);
      if (!followsCorridor(crowd, id)) continue;
      let x = position.x[id];
      let y = position.y[id];
      for (let waypoint = agents.next[id]; waypoint < agents.end[id]; waypoint++) {
        addLine(lines, x, y, corridors.x[waypoint], corridors.y[waypoint]);
        x = corridors.x[waypoint];
        y = corridors.y[waypoint];
      }
    }
    lines.mesh.alpha = 0.08 + 0.5 * Math.sqrt(CLEAR_CORRIDORS / Math.max(CLEAR_CORRIDORS, mover.settings.rowCount));
    endShapes(lines);
  };
};

export const velocitiesLayer: Layer = (container, theme, look) => {
  const lines = createShapes(container, 'line-list', theme.velocities, 0.7);
  return (crowd) => {
    const { mover } = crowd;
    const { Velocity } = crowd.components;
    const { x, y } = drawnPosition(crowd, look);
    beginShapes(lines, crowd.mesh.bounds);
    for (let i = 0; i < mover.settings.rowCount; i++) {
      const { id } = rowAt(mover, i);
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
