import { message } from '$lib/messages/message';
import { fail, inField, inRow, LoadbookError } from '$lib/core/error';
import type { Filling } from '$lib/io/formats/template';
import type { HttpRequest } from '$lib/io/http/transport';
import { prepareCall } from '../calls/prepare';
import type { CellContext, CellResult, CellScope, PreparedCell } from '../cell';
import { deliver, showCall } from '../calls/exchange';
import { batchWriter } from './batch';
import { knownValue, markedInput, markedParameters, requireKnown } from '../known';
import { positionsOf } from '../transform/steps/step';
import type { HttpCell } from './spec';

export function prepare(cell: HttpCell, scope: CellScope): PreparedCell {
  const single = cell.batch === 1;
  const writer = batchWriter({ ...cell, format: cell.format ?? (cell.soap ? 'xml' : 'json') }, scope);
  const bodiless = cell.body === undefined && single && cell.method === 'DELETE';
  const sent = {
    ...cell,
    method: cell.method ?? 'POST',
    body: bodiless ? undefined : (cell.body ?? writer.body),
    bodyFormat: writer.bodyFormat,
    headers: { ...(writer.contentType && { 'content-type': writer.contentType }), ...cell.headers }
  };
  // A request for each row can name that row's fields anywhere.
  const prepared = prepareCall(sent, single ? scope : { ...scope, fields: [] }, single ? ['rows', 'row'] : ['rows']);
  if (!single && !prepared.names.has('rows')) inField('body', () => fail('http.noRows', { placeholder: '{{rows}}' }));
  const { origin } = new URL(cell.url);

  const hasRows = prepared.names.has('rows') || (single && prepared.names.has('row'));
  const fields = hasRows ? (cell.fields ?? scope.fields.map(({ name }) => name)) : [];
  const positions = positionsOf(scope.fields, fields);

  /** A service would take an unknown value for an empty one, and clear its own. */
  const refuseUnknown = (context: CellContext): void => {
    if (!context.rows.hasUnknowns && !context.unknownParameters) return;
    const [rows, parameters] = [markedInput(context), markedParameters(context)];
    fields.forEach((name, at) => inField(name, () => requireKnown(rows.map((row) => row[positions[at]]))));
    for (const row of single ? rows : rows.slice(0, 1))
      for (const formula of prepared.formulas) knownValue(formula, row, parameters);
  };
  const callAt = ({ rows, parameters }: CellContext, from: number): HttpRequest => {
    const batch = rows.slice(from, from + cell.batch).toRows();
    const given = new Map<string, Filling>();
    for (const name of ['rows', 'row'] as const) {
      if (prepared.names.has(name) && (single || name === 'rows')) given.set(name, writer[name](batch, from));
    }
    return single ? inRow(from, () => prepared.build(parameters, given, batch[0])) : prepared.build(parameters, given);
  };
  const counts = ({ rows }: CellContext): { count: number; requests: number; origin: string } => ({
    count: rows.length,
    requests: Math.ceil(rows.length / cell.batch),
    origin
  });
  const preview = async (context: CellContext): Promise<CellResult> => {
    refuseUnknown(context);
    if (context.rows.length > 0) await showCall(callAt(context, 0), sent, context);
    return { type: 'done', summary: message('http.wouldSend', counts(context)) };
  };

  return {
    uses: prepared.formulas,
    sendsUnnamed: cell.fields ? undefined : fields,
    preview,
    async run(context) {
      const { length } = context.rows;
      refuseUnknown(context);
      // A row that cannot be written is found before the first one is sent.
      for (let from = 0; from < length; from += cell.batch) {
        callAt(context, from);
        await context.yieldToEventLoop();
      }
      if (context.host.sample) return preview(context);
      let delivered = false;
      for (let from = 0; from < length; from += cell.batch) {
        const what = message('http.batch', { from: from + 1, to: Math.min(from + cell.batch, length), origin });
        const write = async (): Promise<void> => {
          await deliver(callAt(context, from), sent, context);
          delivered = true;
        };
        await context.outside(what, write).catch((error) => {
          if (error?.constructor !== LoadbookError) throw error;
          throw new LoadbookError(message('http.stopped', { what, count: from, cause: error.reason }));
        });
      }
      return delivered || length === 0
        ? { type: 'done', summary: message('http.sent', counts(context)) }
        : preview(context);
    }
  };
}
