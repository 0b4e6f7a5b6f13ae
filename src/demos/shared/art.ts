// The games' pictures, seen from above. Each lies within 32 of the origin, faces along x, and has a body of radius 16.

/** A colour and an SVG path, which is filled, or with a width is stroked. */
export type Stroke = readonly [color: string, path: string, width?: number];

interface Livery {
  readonly light: string;
  readonly dark: string;
}

const INK = '#070a10';
const SHADOW = '#0006';
const STEEL = '#dfe8f7';
const WOOD = '#c8955a';
const FRIEND: Livery = { light: '#5eead4', dark: '#1d8f8a' };
const FOE: Livery = { light: '#ff7a90', dark: '#a82f52' };

const oval = (x: number, y: number, a: number, b = a) =>
  `M${x - a} ${y}a${a} ${b} 0 1 0 ${2 * a} 0a${a} ${b} 0 1 0 ${-2 * a} 0Z`;
const rect = (x: number, y: number, width: number, height: number) => `M${x} ${y}h${width}v${height}h${-width}Z`;
const square = (half: number) => rect(-half, -half, 2 * half, 2 * half);
const outlined = (color: string, path: string): Stroke[] => [
  [INK, path, 4],
  [color, path],
];

const SWORD: Stroke[] = [
  [STEEL, 'M8 12 29 7', 3.5],
  [WOOD, 'M11 7 13 16', 3],
];
const BOW: Stroke[] = [
  [STEEL, 'M14-17 6 0 14 17M6 0H29', 1.5],
  [WOOD, 'M14-18Q30 0 14 18', 4],
];
const AXE: Stroke[] = [
  [WOOD, 'M4 12H25', 3],
  [STEEL, 'M20 12 17 2 28 3 25 12Z'],
];

function person({ light, dark }: Livery, gear: readonly Stroke[]): Stroke[] {
  return [[SHADOW, oval(0, 0, 19)], ...gear, ...outlined(dark, oval(-2, 0, 11, 16)), ...outlined(light, oval(1, 0, 9))];
}

function swordsman(livery: Livery): Stroke[] {
  return [...person(livery, SWORD), [INK, 'M9-16Q17-11 17-1', 8], [livery.light, 'M9-16Q17-11 17-1', 5]];
}

function hull({ dark }: Livery): Stroke[] {
  const treads = [-12, -6, 0, 6, 12].map((x) => `M${x}-13v26`).join('');
  return [
    [SHADOW, oval(0, 0, 20, 17)],
    ...outlined('#39445c', rect(-15, -13, 30, 26)),
    [INK, treads, 1.5],
    ...outlined(dark, 'M-14-7H12L16-4V4L12 7H-14Z'),
  ];
}

function turret({ light, dark }: Livery): Stroke[] {
  return [[INK, 'M0 0H24', 6], [STEEL, 'M0 0H24', 3], ...outlined(light, oval(0, 0, 7)), [dark, oval(-1, 0, 3)]];
}

function monster(skin: string, back: string, eyes: string): Stroke[] {
  const arms = 'M2-12Q14-18 23-9M2 12Q14 18 23 9';
  return [
    [INK, arms, 8],
    [skin, arms, 4.5],
    ...outlined(back, oval(-3, 0, 12, 15)),
    [skin, oval(5, 0, 9)],
    [eyes, oval(10, -4, 2.6) + oval(10, 4, 2.6)],
  ];
}

function house({ light, dark }: Livery): Stroke[] {
  const posts = [-13, 13].flatMap((x) => [oval(x, -13, 3), oval(x, 13, 3)]).join('');
  return [
    [SHADOW, rect(-15, -14, 33, 33)],
    ['#4a5878', square(16)],
    ['#2b3550', square(13.5)],
    [dark, square(11)],
    [light, 'M-11-11H11L0 0Z'],
    ['#fff4', 'M-11-11V11L0 0Z'],
    ['#0005', 'M-11 11H11L0 0Z'],
    [INK, posts, 1],
    ['#93a5cc', posts],
    ['#ffc65c', oval(0, 0, 1.8)],
  ];
}

const CROWN = oval(-8, -6, 13) + oval(8, -7, 12) + oval(-7, 8, 12) + oval(8, 7, 13);

export const ART = {
  soldier: swordsman(FRIEND),
  archer: person({ light: '#8fc5ff', dark: '#3568b8' }, BOW),
  worker: person({ light: '#ffd98a', dark: '#b07f2a' }, AXE),
  tank: hull(FRIEND),
  turret: turret(FRIEND),
  raider: swordsman(FOE),
  bowman: person({ light: '#ffb36b', dark: '#c2502e' }, BOW),
  brute: monster('#d3a6ff', '#7445b8', '#fff3b0'),
  ghoul: monster('#f2708a', '#8e2c4c', '#fff3b0'),
  hero: [
    ...outlined('#1d8f8a', 'M0-13-27-17-21 0-27 17 0 13Z'),
    ...person({ light: '#ffffff', dark: '#5eead4' }, SWORD),
  ],
  hall: house(FRIEND),
  hut: house(FOE),
  tower: [
    [SHADOW, rect(-14, -13, 33, 33)],
    ['#4a5878', square(16)],
    ...outlined('#93a5cc', oval(0, 0, 13)),
    ['#2b3550', oval(0, 0, 10)],
  ],
  wall: [
    [SHADOW, rect(-14, -12, 33, 33)],
    ['#39456a', square(16.2)],
    ['#8194bd', rect(-15, -15, 19, 14) + rect(-4, 1, 19, 14)],
    ['#6a7ca6', rect(6, -15, 9, 14) + rect(-15, 1, 9, 14)],
  ],
  rock: [
    [SHADOW, oval(4, 6, 22)],
    ['#2c3650', 'M-19-9-9-19 11-19 20-8 19 13 8 20-12 19-20 9Z'],
    ['#4b5a7d', 'M-19-9-9-19 11-19 17-7 9 8-11 9Z'],
    ['#64769f', 'M-19-9-9-19 11-19 2-8Z'],
  ],
  tree: [
    [SHADOW, oval(4, 6, 23)],
    [INK, CROWN, 2],
    ['#1c6048', CROWN],
    ['#2e8f62', oval(-5, -5, 12) + oval(6, -3, 9)],
    ['#55c184', oval(-7, -8, 6)],
  ],
  tuft: [['#7fd6a033', 'M-7 6-11-5M0 6V-9M7 6 11-4', 3]],
  logs: [
    [INK, 'M-16-12V12M-21-10V10', 8],
    [WOOD, 'M-16-12V12M-21-10V10', 4],
  ],
  ember: [...outlined('#ffc65c', 'M0-22 15 0 0 22-15 0Z'), ['#fff3cf', 'M0-22V22L-15 0Z']],
  // These are white, to be tinted.
  arrow: [
    ['#fff', 'M-28 0H20', 4],
    ['#fff', 'M31 0 16-7V7Z'],
  ],
  pointer: [['#fff', 'M18 0-12-16-4 0-12 16Z']],
  ring: [['#fff', oval(0, 0, 16), 2]],
  disc: [['#fff', oval(0, 0, 16)]],
  bar: [['#fff', square(16)]],
  glow: Array.from({ length: 30 }, (_, i): Stroke => [`rgb(255 255 255 / ${(i + 1) / 150})`, oval(0, 0, 31 - i)]),
} satisfies Record<string, readonly Stroke[]>;

export type Picture = keyof typeof ART;
