import type { Component } from 'svelte';
import type { Cell, CellOf } from '$lib/engine/cells';
import type { Notebook } from '$lib/engine/notebook';
import type { CellTotals } from '$lib/engine/run-record';
import type { CellPreview } from '$lib/worker/previews';
import type { Launcher } from '../runs/launcher.svelte';

/** What the body of a cell is given. `preview` and `totals` are from the last run, if the cell ran in it. */
export interface CellProps<Kind extends Cell['kind'] = Cell['kind']> {
  cell: CellOf<Kind>;
  notebook: Notebook;
  launcher: Launcher;
  preview?: CellPreview;
  totals?: CellTotals;
}

export interface CellView<Kind extends Cell['kind']> {
  icon: Component<{ size?: number }>;
  body: Component<CellProps<Kind>>;
}
