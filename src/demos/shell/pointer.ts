// Turns mouse and touch into taps and drags in the game's units. A drag that the demo does not take pans the camera.
import type { Point } from 'bitnav';
import type { Stage } from './stage.js';

export interface PointerTool {
  /** A click or a tap. */
  tap?(point: Point): void;
  /** A right click or a long press. */
  secondaryTap?(point: Point): void;
  /** Asked at each press, which may still turn out to be a tap, so it must change nothing yet. */
  drag?(start: Point): Drag | undefined;
  /** Likewise for the right button, or a finger that rests and then moves. */
  secondaryDrag?(start: Point): Drag | undefined;
  /** Where the left button or a finger is down, from the moment of the press; null once it lifts. */
  hold?(point: Point | null): void;
  /** The right button going down, also while the left one is held. */
  secondaryPress?(): void;
  hover?(point: Point): void;
}

export interface Drag {
  move(point: Point): void;
  end?(): void;
}

interface Press {
  readonly down: PointerEvent;
  readonly start: Point;
  drag: Drag | undefined;
  hasMoved: boolean;
}

/** How far a press may slip and still be no drag. A finger rolls, and the more so the longer it rests. */
const SLACK_PIXELS = { mouse: 5, finger: 12, longPress: 30 };
const LONG_PRESS_MS = 450;
const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

/** Feeds `tool` until `signal` aborts. */
export function watchPointer({ app, camera }: Stage, tool: PointerTool, signal: AbortSignal): void {
  let press: Press | null = null;

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = app.canvas.getBoundingClientRect();
    const { x, y } = camera.toWorld(clientX - left, clientY - top);
    return { x, y };
  }

  function isLongPress({ down }: Press, now: PointerEvent): boolean {
    return (
      tool.secondaryTap !== undefined && down.pointerType !== 'mouse' && now.timeStamp - down.timeStamp > LONG_PRESS_MS
    );
  }

  function slackOf(held: Press, now: PointerEvent): number {
    if (now.pointerType === 'mouse') return SLACK_PIXELS.mouse;
    return isLongPress(held, now) ? SLACK_PIXELS.longPress : SLACK_PIXELS.finger;
  }

  function release(): void {
    if (press?.hasMoved) press.drag?.end?.();
    if (press) camera.plugins.resume('drag');
    tool.hold?.(null);
    press = null;
  }

  function takeDrag(held: Press, drag: Drag | undefined): void {
    if (!drag) return;
    held.drag = drag;
    camera.plugins.pause('drag');
  }

  function onDown(event: PointerEvent): void {
    if (event.target !== app.canvas) return;
    // A second finger turns the gesture into a pinch.
    release();
    if (!event.isPrimary) return;
    const start = pointOf(event);
    press = { down: event, start, drag: undefined, hasMoved: false };
    if (event.button === RIGHT_BUTTON) takeDrag(press, tool.secondaryDrag?.(start));
    if (event.button !== LEFT_BUTTON) return;
    takeDrag(press, tool.drag?.(start));
    tool.hold?.(start);
  }

  function onMove(event: PointerEvent): void {
    if (event.target === app.canvas) tool.hover?.(pointOf(event));
    if (press?.down.pointerId !== event.pointerId) return;
    const { clientX, clientY, button } = press.down;
    if (button === LEFT_BUTTON) tool.hold?.(event.buttons & 1 ? pointOf(event) : null);
    if (!press.hasMoved && Math.hypot(event.clientX - clientX, event.clientY - clientY) > slackOf(press, event)) {
      press.hasMoved = true;
      if (isLongPress(press, event)) takeDrag(press, tool.secondaryDrag?.(press.start));
    }
    if (press.hasMoved) press.drag?.move(pointOf(event));
  }

  function onUp(event: PointerEvent): void {
    if (press?.down.pointerId !== event.pointerId) return;
    if (!press.hasMoved) {
      if (event.button === RIGHT_BUTTON || isLongPress(press, event)) tool.secondaryTap?.(press.start);
      else if (event.button === LEFT_BUTTON) tool.tap?.(press.start);
    }
    release();
  }

  // Capturing on the window hears of a press before the camera does, and follows a drag off the canvas.
  const options = { signal, capture: true };
  addEventListener('pointerdown', onDown, options);
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerup', onUp, options);
  addEventListener('pointercancel', release, options);
  // A second button makes no `pointerdown`.
  app.canvas.addEventListener('mousedown', ({ button }) => button === RIGHT_BUTTON && tool.secondaryPress?.(), options);
  signal.addEventListener('abort', release);
}
