/** Observable's ten colours, which hold up on a light and on a dark page. */
const PALETTE = [
  '#4269d0',
  '#efb118',
  '#ff725c',
  '#6cc5b0',
  '#3ca951',
  '#ff8ab7',
  '#a463f2',
  '#97bbf5',
  '#9c6b4e',
  '#9498a0'
];

/** Past the palette, hues go round by the golden angle. */
export const colourOf = (series: number): string =>
  PALETTE[series] ?? `hsl(${Math.round(series * 137.5) % 360}, 55%, 52%)`;
