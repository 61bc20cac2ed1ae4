const shown = (value) => (typeof value === 'number' ? String(Number(value.toPrecision(3))) : value);

export function figure(name, value, unit = '') {
  console.log(`  ${name.padEnd(66)} ${`${shown(value)} ${unit}`.trim()}`);
}

/** Prints a figure beside its goal, which is `atMost` or `atLeast`. A miss is reported, and is no error. */
export function target(name, value, { atMost, atLeast, unit = '' }) {
  const met = atMost === undefined ? value >= atLeast : value <= atMost;
  const goal = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  figure(name, `${`${shown(value)} ${unit}`.padEnd(10)} ${met ? 'met   ' : 'MISSED'} (${goal})`);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** How often the measures that vary most are taken. */
export const ROUNDS = Number(process.env.LOADBOOK_BENCH_ROUNDS ?? 1);
