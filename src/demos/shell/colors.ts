/** The colours of the canvas. layout.css has the same ones for the page. */
export const COLORS = {
  ink: 0x090c13,
  solid: 0x222c43,
  outline: 0x6f84ad,
  white: 0xe8eefb,
  teal: 0x5eead4,
  amber: 0xffc65c,
  blue: 0x5aa9ff,
  rose: 0xff7a90,
  green: 0x8fe388,
  violet: 0xc79bff,
  red: 0xff3040,
};

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}
