import * as z from 'zod';
import { message, type Message } from '$lib/messages/message';
import { inField, LoadbookError, within } from '$lib/core/error';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { describeCounts } from '$lib/core/types/table';
import { cellKind, readingCellBase, type CellContext, type SavePlan } from '../cell';
import { marked } from '../gaps';
import { prepareRejects, rejectionOf, rejectsOption } from '../rejection';
import { Saver } from './saver';
import { SAVE_MODES } from '../option-lists';

/** Writes rows to a table by its key: all of them, or none. It has no output, so the next cell gets the same rows. */
export const save = cellKind({
  schema: z.strictObject({
    ...readingCellBase,
    kind: z.literal('save'),
    table: identifier,
    mode: z.enum(SAVE_MODES).default('upsert'),
    key: z.array(identifier).min(1).optional(),
    map: z.record(identifier, formulaSource),
    where: formulaSource.optional(),
    allowEmpty: z.boolean().optional(),
    skipUnknown: z.boolean().optional(),
    rejects: rejectsOption,
    dry: z.boolean().optional()
  }),
  effect: 'writes',
  takes: 'rows',
  prepare(cell, scope) {
    const saver = new Saver(cell, scope);
    const rejects = inField('rejects', () => prepareRejects(cell.rejects, scope));

    async function planner(context: CellContext): Promise<() => SavePlan> {
      const { rows, warn } = context;
      const collector = rejects.collect(rows.length, context.parameters);
      const compare = await saver
        .load(context, (index, reason) => collector.add(index, rows[index], reason))
        .catch((error) => {
          throw error instanceof LoadbookError ? new LoadbookError(unwritten(error.reason)) : error;
        });
      const input = marked(rows, context.gapsOf());
      return () => {
        const { changes, counts, advice, verdicts } = within(unwritten, compare);
        changes.attributes = saver.upsert.attributes;
        context.account?.({ bad: collector.reasons, outcomes: verdicts.map(({ outcome }) => outcome) });
        advice.forEach((each) => warn(each));
        return { changes, counts, rejected: rejectionOf(collector.reasons, scope.fields, (at) => input[at], warn) };
      };
    }

    return {
      uses: [...saver.uses, ...rejects.uses],
      async run(context) {
        if (!cell.dry) return { save: await planner(context) };
        // Nothing is set aside either, so the warnings that would say so are dropped.
        const plan = await planner({ ...context, warn: () => undefined, account: undefined });
        const summary = message('save.dry', { counts: describeCounts(plan().counts), table: cell.table });
        context.warn(summary);
        return { summary };
      }
    };
  }
});

const unwritten = (cause: Message): Message => message('save.rejected', { cause });
