import * as z from 'zod';
import { message } from '$lib/messages/message';
import { fail, inField } from '$lib/model/error';
import { because, fieldName, identifier, numberBetween } from '$lib/model/schema';
import { plain, type MarkedRow } from '$lib/model/unknown';
import { SCALAR_TYPES, type Column, type Value } from '$lib/model/value';
import { CELL_SECONDS, MAX_SECONDS } from '$lib/sandbox/sandbox';
import { mapRows } from '../batches';
import { cellKind, readingCellBase, type CellScope } from '../cell';
import { unmarked } from '../gaps';
import { parametersRead } from '../script/names';
import { returnedReader } from '../script/returned';
import { requireMindedNulls, returnedNull, scriptInput } from '../script/unknowns';

const schema = z
  .strictObject({
    ...readingCellBase,
    kind: z.literal('script'),
    code: z.string().optional(),
    use: identifier.optional(),
    columns: z.record(fieldName, z.enum(SCALAR_TYPES)).default({}),
    replace: z.boolean().optional(),
    timeout: numberBetween(0.001, MAX_SECONDS).default(CELL_SECONDS)
  })
  .refine(({ code, use }) => (code === undefined) !== (use === undefined), because('script.codeOrUse'));

type ScriptCell = z.output<typeof schema>;

/** A procedure in full JavaScript. It is someone's code, so the editor runs it only when asked. */
export const script = cellKind({
  schema,
  effect: 'reads',
  takes: 'optional',
  gives: 'rows',
  prepare(cell, scope) {
    const code = codeOf(cell, scope);
    const known = scope.attributes.map(({ name }) => name);
    for (const name of parametersRead(code))
      if (!known.includes(name)) fail('formula.noParameter', { name, known: known.join(', ') || '—' });
    const columns = outputColumns(cell, scope.fields);
    const wanted = columns.map(({ name }) => name);
    return {
      columns,
      uses: [{ reads: new Set(known.filter((name) => code.includes(name))) }],
      async run(context) {
        const { runProcedure } = await import('../script/procedure');
        const given = scriptInput(context.rows, context.gapsOf(), context.warn);
        requireMindedNulls(code, scope.fields, given);
        const input = { columns: scope.fields, rows: given.rows.map(plain) };
        const parameters = {
          columns: scope.attributes.map(({ name, type }) => ({ name, type })),
          row: scope.attributes.map(({ name }) => context.parameters[name] ?? null)
        };
        const result = await runProcedure(
          context.host.sandbox ?? fail('script.noSandbox'),
          { code, seconds: cell.timeout, input, parameters, wanted, traced: given.unknown !== undefined },
          context.signal,
          (text) => context.log('stages', message('script.logged', { text }))
        );
        if (result.rows.length > 0) {
          for (const name of wanted) if (!result.keys.includes(name)) fail('script.absentColumn', { name });
          const declared = new Set([...wanted, ...scope.fields.map(({ name }) => name)]);
          const undeclared = result.keys.filter((key) => !declared.has(key)).slice(0, 20);
          if (undeclared.length > 0) context.warn(message('script.undeclared', { names: undeclared.join(', ') }));
        }

        const references = ({ to }: Column): Set<Value> => {
          const places = scope.fields.flatMap((field, at) => (to && field.to === to ? at : []));
          return new Set(places.flatMap((at) => context.rows.map((row) => row[at])));
        };
        const readers = columns.map((column) => returnedReader(column, scope.timeZone, references(column)));
        const inInput = wanted.map((name) => scope.fields.findIndex((field) => field.name === name));
        const rows = await mapRows(result.rows, context, (row, index): MarkedRow =>
          row.map(
            (value, at) =>
              inField(wanted[at], () => readers[at](value)) ??
              returnedNull(given, result.origins?.[index] ?? null, inInput[at])
          )
        );
        return {
          output: { columns, ...unmarked(rows, given.lacking) },
          summary: message('log.rowsInOut', { rowsIn: context.rows.length, rowsOut: rows.length })
        };
      }
    };
  }
});

function codeOf({ code, use = '' }: ScriptCell, { library, tables }: CellScope): string {
  const shared = [...(library?.scripts ?? []), ...tables.library.scripts];
  return code ?? shared.find(({ id }) => id === use)?.code ?? fail('script.unknown', { id: use });
}

/** The input's columns, retyped and followed by the declared ones; with `replace`, the declared ones alone. */
function outputColumns({ columns, replace }: ScriptCell, input: readonly Column[]): Column[] {
  const declared = Object.entries(columns).map(([name, type]) => ({ name, type }));
  return [...new Map([...(replace ? [] : input), ...declared].map((column) => [column.name, column])).values()];
}
