import type { CellRuntime } from './cell';
import type { Cell, CellOf } from './index';

const LOADERS: { [Kind in Cell['kind']]: () => Promise<CellRuntime<CellOf<Kind>>> } = {
  note: () => import('./note/run'),
  request: () => import('./request/run'),
  file: () => import('./file/run'),
  read: () => import('./read/run'),
  data: () => import('./data/run'),
  extract: () => import('./extract/run'),
  transform: () => import('./transform/run'),
  script: () => import('./script/run'),
  save: () => import('./save/run'),
  http: () => import('./http/run'),
  notify: () => import('./notify/run'),
  table: () => import('./table/run'),
  chart: () => import('./chart/run'),
  branch: () => import('./branch/run'),
  set: () => import('./set/run'),
  each: () => import('./each/run'),
  call: () => import('./call/run'),
  wait: () => import('./wait/run'),
  fail: () => import('./fail/run')
};

export type CellRuntimes = ReadonlyMap<Cell['kind'], CellRuntime<Cell>>;

/** Fetches the code that prepares and runs these cells, so that a notebook loads only the kinds that it uses. */
export async function loadRuntimes(cells: readonly Cell[]): Promise<CellRuntimes> {
  const kinds = [...new Set(cells.map(({ kind }) => kind))];
  return new Map(await Promise.all(kinds.map(async (kind) => [kind, await LOADERS[kind]()] as const)));
}
