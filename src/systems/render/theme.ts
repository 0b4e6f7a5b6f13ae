import { checkArray, checkInteger, checkObject, refuse } from '../../geometry/primitives/checks.js';

/** The colours of a debug view, each as `0xRRGGBB`. The defaults suit a dark background. */
export interface DebugTheme {
  floor: number;
  /** The edges between triangles, which are drawn faint. */
  mesh: number;
  walls: number;
  links: number;
  corridors: number;
  velocities: number;
  /** Region n takes colour n, and area type n takes colour n - 1. The list repeats. */
  palette: readonly number[];
  /** Agents, by their state. */
  idle: number;
  planning: number;
  moving: number;
  arrived: number;
  blocked: number;
}

export function readTheme(given: Partial<DebugTheme>): DebugTheme {
  checkObject(given, 'options.theme');
  const theme: DebugTheme = {
    floor: 0x111725,
    mesh: 0x8fa8dc,
    walls: 0x566a94,
    links: 0xc79bff,
    corridors: 0x5eead4,
    velocities: 0xffffff,
    palette: [0xffc65c, 0x5aa9ff, 0xff7a90, 0x8fe388, 0xc79bff, 0x5eead4],
    idle: 0x9aa8c2,
    planning: 0xffc65c,
    moving: 0x5eead4,
    arrived: 0xe8eefb,
    blocked: 0xff7a90,
    ...given,
  };
  const { palette, ...colors } = theme;
  for (const [name, color] of Object.entries(colors)) checkColor(color, `options.theme.${name}`);
  checkArray(palette, 'options.theme.palette');
  if (palette.length === 0) refuse('options.theme.palette', palette, 'a list of at least one colour');
  for (let i = 0; i < palette.length; i++) checkColor(palette[i], `options.theme.palette[${i}]`);
  return theme;
}

function checkColor(color: unknown, name: string): void {
  checkInteger(color, name, 0, 0xffffff);
}
