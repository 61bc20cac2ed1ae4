import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { DATETIME } from '$lib/formula/term';
import { fail, inField } from '$lib/core/error';
import { formulaSource, identifier, numberBetween } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

const MAX_SECONDS = 31 * 86_400;

/** Waits for some seconds, until a moment, or until another writer changes a table. */
export const wait = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('wait'),
    seconds: numberBetween(0, MAX_SECONDS).optional(),
    until: formulaSource.optional(),
    table: identifier.optional(),
    timeout: numberBetween(0, MAX_SECONDS).optional()
  }),
  effect: 'reads',
  prepare({ seconds, until, table, timeout }, scope) {
    if ([seconds, until, table].filter((given) => given !== undefined).length !== 1) fail('wait.oneThing');
    if (table !== undefined) {
      const { id } = scope.tables.types.table(table);
      return {
        uses: [{ tables: new Set([id]) }],
        run: () => ({ pause: { table, timeout } }),
        preview: () => ({})
      };
    }
    if (timeout !== undefined) fail('wait.timeoutAlone');
    const moment = until === undefined ? undefined : inField('until', () => compileFormula(until, scope, DATETIME));
    return {
      uses: moment ? [moment] : [],
      run({ parameters }) {
        if (!moment) return { pause: { until: scope.now() + seconds! * 1000 } };
        const time = inField('until', () => moment.evaluate([], parameters) ?? fail('wait.noMoment'));
        return { pause: { until: Date.parse(String(time)) } };
      },
      preview: () => ({})
    };
  }
});
