import { forgetIfSmall } from '$lib/io/formats/parsed';
import { message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { valueReader } from '$lib/core/values/read-value';
import { IGNORED, isUnknown, whyUnknown, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column, type Row } from '$lib/core/values/value';
import { Batch } from '$lib/table/batch';
import type { CellScope, PreparedCell } from '../cell';
import { documentExtractor } from './document-extractor';
import { extractPages, fieldPages, replyPages } from './pages';
import { sheetExtractor } from './sheet/extractor';
import type { Extractor, RawColumns } from './extractor';
import { fieldsOf, type ExtractOptions, type Field } from './options';
import { keptText, rawReader, recut } from './raw-values';
import { rowGaps, type RowGaps } from '$lib/table/gaps';
import { gapsOfRejects, prepareRejects, rejectionOf } from '../rejection';
import type { ExtractCell } from './spec';

const BATCH = 1000;

export function prepare(cell: ExtractCell, scope: CellScope): PreparedCell {
  const fields = fieldsOf(cell);
  const cut = cutterOf(cell, fields);
  // Making a reader checks its pattern.
  for (const field of fields) inField(field.name, () => valueReader(field, scope.timeZone));
  if (fields.length === 0) fail('at.field', { field: 'fields', cause: message('notebook.empty') });
  if (cell.ignoreErrors && cell.rejects) fail('extract.ignoresAndRejects');
  const from = holdingField(cell, scope.fields);
  const kept = (cell.keep ?? []).map((name) =>
    inField('keep', () => (name in cell.fields ? fail('extract.keptTwice', { name }) : columnIndex(scope.fields, name)))
  );
  const columns = [...kept.map((at) => scope.fields[at]), ...fields.map(({ name, type }) => ({ name, type }))];
  const texts = fields.map(({ name }): Column => ({ name, type: 'text' }));
  const rejects = prepareRejects(cell.rejects, { ...scope, fields: texts });

  return {
    columns,
    uses: rejects.uses,
    async run(context) {
      const again = context.content.cut && recut(context.content.cut, fields, cell);
      const input = context.rows.toMarkedRows();
      const pages = from ? fieldPages(scope.fields, input, from) : replyPages(context.content, cell.encoding);
      const fresh = again ? undefined : await extractPages(pages, fields.length, cut, context);
      if (context.inRun) forgetIfSmall(context.content);
      const { count, columns: raws, place, openPoint, absence } = (again ?? fresh) as RawColumns;
      if (count === 0) {
        const reason = absence?.reason ?? message('extract.nothingHeld', { field: from ?? '' });
        if (cell.requireRows) throw new LoadbookError(reason);
        if (cell.allowEmpty) context.log('stages', reason);
        else context.warn(reason);
      }
      const readers = fields.map((field, at) => {
        if (count > 0 && !raws[at]) context.warn(foundNowhere(field));
        return rawReader({ ...field, openPoint }, scope.timeZone, raws[at] ?? []);
      });

      const bad = rejects.collect(count, context.parameters);
      const textRow = (index: number): Row => fields.map((field, at) => keptText(raws[at]?.[index], field));
      const rows: MarkedRow[] = [];
      let ignored: { count: number; cause: Message } | undefined;
      for (let index = 0; index < count; index++) {
        if (index % BATCH === BATCH - 1) await context.yieldToEventLoop();
        const row = kept.map((at) => fresh?.pageOf(index).row?.[at] ?? null);
        for (let at = 0; at < fields.length; at++) {
          try {
            row.push(readers[at](raws[at]?.[index] ?? ''));
          } catch (error) {
            if (!(error instanceof LoadbookError)) throw error;
            const reason = place(index, message('at.field', { field: fields[at].name, cause: error.reason }));
            if (!cell.ignoreErrors && !context.lenient) {
              bad.add(index, textRow(index), reason);
              break;
            }
            (ignored ??= { count: 0, cause: reason }).count++;
            row.push(IGNORED);
          }
        }
        if (row.length === columns.length) rows.push(row);
      }
      if (ignored) context.warn(message('step.ignored', ignored));
      context.account?.({ origins: [...Array(count).keys()].filter((at) => !bad.reasons.has(at)), bad: bad.reasons });
      const rejected = rejectionOf(bad.reasons, texts, textRow, context.warn);
      const lacking = rowGaps(
        context.gapsOf(),
        gapsOfRejects(bad.reasons),
        again && { setAside: true },
        { absent: fields.find((_, at) => count > 0 && !raws[at])?.name },
        from === undefined ? undefined : unknownDocuments(input, columnIndex(scope.fields, from))
      );
      const read = message('log.rows', { count: rows.length });
      return {
        type: 'output',
        output: { rows: Batch.fromRows(columns, rows), gaps: lacking },
        rejected,
        summary: rejected ? message('extract.withRejected', { read, count: rejected.rows.length }) : read
      };
    }
  };
}

/** A field with no path of its own is looked for by its name. */
function foundNowhere({ name: field, path }: Field): Message {
  return path === undefined
    ? message('extract.absentField', { field })
    : message('extract.absentPath', { field, path });
}

/** The rows of a document that is itself unknown are missing. */
function unknownDocuments(input: readonly MarkedRow[], at: number): RowGaps | undefined {
  const unknown = input.map((row) => row[at]).filter(isUnknown);
  return unknown.length > 0 ? { setAside: true, cause: whyUnknown(unknown) } : undefined;
}

function cutterOf(cell: ExtractOptions, fields: readonly Field[]): Extractor {
  if (cell.format === 'csv' || cell.format === 'xlsx') return sheetExtractor(cell, fields);
  const rows = cell.rows || fail('at.field', { field: 'rows', cause: message('extract.noRowsPath') });
  return documentExtractor(cell.format, rows, fields);
}

/** The field of the input that holds the documents, where the input is rows. Their only text field needs no naming. */
export function holdingField({ from }: Pick<ExtractOptions, 'from'>, input: readonly Column[]): string | undefined {
  if (from !== undefined) return inField('from', () => input[columnIndex(input, from)].name);
  if (input.length === 0) return undefined;
  const texts = input.filter(({ type }) => type === 'text');
  return texts.length === 1 ? texts[0].name : fail('extract.needsFrom');
}
