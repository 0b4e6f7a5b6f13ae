import type { World } from 'bitecs';
import type { Box, CrowdWorld, Point } from 'bitnav';
import type { DebugView, LayerName } from 'bitnav/pixi';
import type { Container } from 'pixi.js';
import type { Control } from './controls.js';
import type { PointerTool } from './pointer.js';
import type { Times } from './timing.js';

export interface Demo {
  /** The text of its link. In lower case it is also the page's address: `#stress`. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** The line that explains the controls. */
  readonly hint: string;
  /** The debug view's layers that start visible. */
  readonly layers: readonly LayerName[];
  start(shell: Shell): void;
}

export interface Loop<Game> {
  /** The rules and the crowd: sixty times in a second of game time. */
  tick(world: Game): unknown;
  /** The drawing: once a frame, paused or not. */
  frame(world: Game): unknown;
}

/** What a running demo is given. All of it is cleared away when another demo opens. */
export interface Shell {
  readonly view: DebugView;
  /** For the demo's own drawing: under the mesh, between the mesh and the agents, and over everything. */
  readonly ground: Container;
  readonly scenery: Container;
  readonly overlay: Container;
  /** Each frame's time on this thread outside its ticks: smoothing, the render systems and PixiJS. */
  readonly drawing: Times;
  /** Aborts when the demo closes. */
  readonly signal: AbortSignal;
  /** Runs this world, in place of any earlier one. */
  run<Game extends World & CrowdWorld>(world: Game, loop: Loop<Game>): void;
  fit(box: Box): void;
  /** The point in the middle of the screen. */
  centre(): Point;
  centreOn(point: Point): void;
  /** The length of this many screen pixels, in the game's units. */
  pixels(count: number): number;
  /** Where an agent is drawn, which is between its last two ticks. */
  placeOf(eid: number): Point;
  /** The way that it is drawn to face, in radians. */
  angleOf(eid: number): number;
  onPointer(tool: PointerTool): void;
  /** Runs an action for each `KeyboardEvent.code`. Gives the set of those keys that are down. */
  onKeys(actions: Record<string, () => void>): ReadonlySet<string>;
  /** Puts controls over the map, where a thumb can reach them. */
  overMap(...controls: Control[]): void;
  /** Shows a message over the map, until the next press on the map or another message. */
  warn(message: string): void;
  /** Adds a section to the panel. */
  section(title: string, ...controls: Control[]): void;
}
