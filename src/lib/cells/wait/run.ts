import { compileFormula } from '$lib/formula/formula';
import { DATETIME } from '$lib/formula/term';
import { fail, inField } from '$lib/core/error';
import type { CellScope, PreparedCell } from '../cell';
import type { WaitCell } from './spec';

export function prepare({ seconds, until, table, timeout }: WaitCell, scope: CellScope): PreparedCell {
  if ([seconds, until, table].filter((given) => given !== undefined).length !== 1) fail('wait.oneThing');
  if (table !== undefined) {
    const { id } = scope.tables.types.table(table);
    return {
      uses: [{ tables: new Set([id]) }],
      run: () => ({ type: 'pause', pause: { table, timeout } }),
      preview: () => ({ type: 'done' })
    };
  }
  if (timeout !== undefined) fail('wait.timeoutAlone');
  const moment = until === undefined ? undefined : inField('until', () => compileFormula(until, scope, DATETIME));
  return {
    uses: moment ? [moment] : [],
    run({ parameters }) {
      if (!moment) return { type: 'pause', pause: { until: scope.now() + seconds! * 1000 } };
      const time = inField('until', () => moment.evaluate([], parameters) ?? fail('wait.noMoment'));
      return { type: 'pause', pause: { until: Date.parse(String(time)) } };
    },
    preview: () => ({ type: 'done' })
  };
}
