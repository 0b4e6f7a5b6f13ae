import type { Point } from 'bitnav';
import { toward } from '../shared/points.js';
import type { Shell } from '../shell/demo.js';
import { blast } from './hero.js';
import type { HordeWorld } from './state.js';

const STILL = { x: 0, y: 0 };
const KEY_COURSES: Record<string, Point> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

/** Turns keys, mouse and touch into the hero's course. The first move takes the hero over. */
export function inputSystem(shell: Shell, game: HordeWorld): (world: HordeWorld) => HordeWorld {
  const takeOver = () => {
    game.hero.course ??= STILL;
  };
  const keys = shell.onKeys({
    ...Object.fromEntries(Object.keys(KEY_COURSES).map((code) => [code, takeOver])),
    Space: () => blast(game),
  });
  let pointed: Point | null = null;
  shell.onPointer({
    hold(point) {
      // The camera moves with the hero, so a pointer that rests stands for a direction, and not for a place.
      pointed = point && toward(shell.centre(), point, 1);
      if (point) takeOver();
    },
    secondaryPress: () => blast(game),
  });
  return (world) => {
    const held = [...keys].map((code) => KEY_COURSES[code] ?? STILL);
    const sum = held.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }), STILL);
    world.hero.course &&= pointed ?? toward(STILL, sum, 1);
    return world;
  };
}
