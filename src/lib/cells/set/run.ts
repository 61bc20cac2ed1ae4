import { compileFormula } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField } from '$lib/core/error';
import { shownValues } from '$lib/core/types/table';
import { plainValue } from '$lib/core/values/unknown';
import type { Value, Values } from '$lib/core/values/value';
import type { CellScope, PreparedCell } from '../cell';
import { knownValue, markedParameters } from '../known';
import { prepareAssignment } from './change';
import type { SetCell } from './spec';
import { describeParameters } from '$lib/core/values/describe';
import { heldDay, startDayName } from './start-day';

export function prepare(cell: SetCell, scope: CellScope): PreparedCell {
  const changes = cell.changes.map((change) => ({
    name: change.variable,
    refreshes: change.kind === 'refresh' && change.take === 'max',
    ...inField(change.variable, () => prepareAssignment(change, scope))
  }));
  const formula = cell.formula.trim()
    ? inField('formula', () => compileFormula(cell.formula, { ...scope, writable: true }))
    : undefined;
  const writes = new Set([...changes.map(({ name }) => name), ...(formula?.writes ?? [])]);
  const written = scope.attributes.filter(({ name }) => writes.has(name));
  return {
    uses: [
      ...changes.flatMap(({ name, uses }) => uses.map((use) => ({ ...use, writes: new Set([name]) }))),
      formula ?? {}
    ],
    run(context) {
      const working = markedParameters(context);
      const assigned = new Set<string>();
      const refreshed: Values = {};
      const watched = new Proxy(working, {
        set: (target, name: string, value) => Reflect.set(target, name, value) && Boolean(assigned.add(name))
      });
      for (const change of changes) {
        const value = inField(change.name, () => change.value(working));
        const startDay = change.refreshes ? context.parameters[startDayName(cell.id, change.name)] : undefined;
        const ownLatest = (): Value | undefined => context.hasSaved && change.value(working, context.hasSaved);
        const taken = startDay === undefined || value === undefined ? value : heldDay(value, startDay, ownLatest());
        if (taken !== undefined) watched[change.name] = taken;
        if (change.refreshes) refreshed[change.name] = plainValue(working[change.name]);
      }
      if (formula) knownValue(formula, [], watched);
      const parameters = { ...context.parameters };
      for (const name of assigned) parameters[name] = plainValue(working[name]);
      return {
        type: 'set',
        parameters,
        assigned,
        refreshed,
        summary: message('log.set', {
          parameters: describeParameters(shownValues(scope.tables, written, parameters))
        })
      };
    }
  };
}
