import { readForm, type Entries } from '$lib/engine/form';
import { parseNotebook } from '$lib/engine/notebook';
import { Plan } from '$lib/engine/plan';
import type { RunRecord } from '$lib/engine/run-record';
import { Runner, type RunOptions } from '$lib/engine/runner';
import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { withRunStore } from './runs';
import type { Workspace } from './workspace';

export interface Execution extends Omit<RunOptions, 'plan' | 'store' | 'parameters'> {
  /** The text of a notebook whose types the workspace has. */
  source: string;
  entries: Entries;
  onStart?(runner: Runner, plan: Plan): void;
}

/** Runs a notebook in a workspace. A mistake in a cell or a parameter is thrown before any run is recorded. */
export async function execute(
  workspace: Workspace,
  { source, entries, onStart, ...options }: Execution
): Promise<RunRecord> {
  const notebook = parseNotebook(source);
  await workspace.open([]);
  return withRunStore(workspace, source, async (store) => {
    const plan = new Plan(notebook, store, () => options.pacer.clock.now());
    for (const [id, cause] of plan.problems) fail('at.cell', { id, name: plan.graph.cell(id).name ?? id, cause });
    const { row, violations } = await readForm(plan.startRules, entries);
    for (const { fields, message: cause } of violations) {
      fail('run.refused', {
        cause: fields.length > 0 ? message('at.field', { field: fields.join(', '), cause }) : cause
      });
    }
    const runner = new Runner({ ...options, plan, store, parameters: plan.startRules.valuesOf(row) });
    onStart?.(runner, plan);
    return runner.run();
  });
}
