import type { Container } from 'pixi.js';
import type { VectorComponent } from '../../components/components.js';
import type { CrowdState } from '../../components/world.js';
import type { DistanceField } from '../../geometry/paths/fields/distance-field.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { refuse } from '../../geometry/primitives/checks.js';
import type { DebugTheme } from './theme.js';

/** What is drawn, and how. These may be changed between frames. */
export interface AgentLook {
  /** Where to draw them, such as a fixed step's `Position`. Default null: the crowd's `Position`. */
  position: VectorComponent | null;
  /** An agent's colour as `0xRRGGBB`. Default null: the theme's colour for its state. */
  colorOf: ((eid: number) => number) | null;
  /** The agent whose scored candidates are drawn. Default null: nobody. */
  inspected: number | null;
  /** The distance field to draw. Default null: none. Nor is a stale one drawn. */
  field: DistanceField | null;
}

/** Brings a layer up to date. */
export type Draw = (crowd: CrowdState) => void;

/** Fills `container`, which owns what is put in it, and gives the function that keeps it up to date. */
export type Layer = (container: Container, theme: DebugTheme, look: AgentLook) => Draw;

export function checkLook({ position, colorOf, inspected, field }: AgentLook): void {
  if (position && !(position.x && position.y)) refuse('view.position', position, 'null, or arrays { x, y }');
  if (colorOf && typeof colorOf !== 'function') refuse('view.colorOf', colorOf, 'null, or a function of an entity id');
  if (inspected && !Number.isInteger(inspected)) refuse('view.inspected', inspected, 'null, or an entity id');
  if (field && !field.mesh) refuse('view.field', field, 'null, or what createDistanceField returned');
}

export function drawnPosition(crowd: CrowdState, look: AgentLook): VectorComponent {
  return look.position ?? crowd.components.Position;
}

/** The length of one screen pixel, in the game's units. */
export function pixelSize(container: Container): number {
  return 1 / distanceBetween(container.toGlobal({ x: 0, y: 0 }), container.toGlobal({ x: 1, y: 0 }));
}
