import type { Column, Value } from '$lib/core/values/value';
import { wallClock } from '$lib/core/time/wall-clock';
import type { Batch } from '$lib/table/batch';
import { excelCsv, fieldWriter, guarded } from '../csv/write';
import { serialTime } from '../xlsx/serial-date';
import { copiedRangeAttribute, MAX_PASTED_VALUES } from './copied-range';

/** How Excel and LibreOffice are told that a cell is text, so that `007` and `1-2` stay as they are. */
const AS_TEXT = ` style='mso-number-format:"\\@";white-space:pre-wrap' sdnum="1033;0;@"`;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * Copied cells have no heading, so a time's number format for Excel names its zone; `\0022` is a quote.
 * LibreOffice reads `sdnum`, and shows a bare number if that format has any text in it.
 */
function asTime(timeZone: string): string {
  const format = 'yyyy-mm-dd hh:mm:ss';
  return ` style='mso-number-format:"${format} \\0022(${escaped(timeZone)})\\0022"' sdnum="1033;1033;${format}"`;
}

/** Cells as a spreadsheet with this locale pastes them: as tab-separated text, and as a table that keeps the types. */
export function writeClipboard(
  columns: readonly Column[],
  batches: Iterable<Batch>,
  locale: string,
  timeZone: string
): { plain: string; html: string } {
  const dialect = excelCsv(locale, timeZone);
  const [clock, timeFormat] = [wallClock(timeZone), asTime(timeZone)];
  const timeMarks = (datetime: string): string => {
    const serial = serialTime(datetime, clock);
    return serial === undefined ? AS_TEXT : `${timeFormat} sdval="${serial}"`;
  };
  const writers = columns.map((column) =>
    column.type === 'text' || column.type === 'reference' ? undefined : fieldWriter(column, dialect)
  );
  const [lines, markup]: string[][] = [[], []];
  const rows = [...batches].flatMap((batch) => batch.toRows());
  for (const row of rows) {
    const fields = row.map((value, at) => (value === null ? '' : (writers[at]?.(value) ?? guarded(String(value)))));
    lines.push(
      fields.map((field) => (/^"|[\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join('\t')
    );
    const cells = fields.map((field, at) => {
      if (columns[at].type === 'datetime' && field) return `<td${timeMarks(String(row[at]))}>${escaped(field)}</td>`;
      // A spreadsheet keeps 15 digits of a number.
      const isText = !writers[at] || (/^-?[\d.,]+$/.test(field) && field.replace(/^[-0.,]+|[.,]/g, '').length > 15);
      return `<td${isText ? AS_TEXT : ''}>${escaped(field)}</td>`;
    });
    markup.push(`<tr>${cells.join('')}</tr>`);
  }
  const plain = lines.join('\r\n');
  const exact = (value: Value, at: number): string | null =>
    value === null ? null : columns[at].type === 'datetime' ? clock.iso(String(value)) : String(value);
  const heads = columns.map(({ name, type }) => ({ name, type: type === 'null' ? 'text' : type }));
  const isCarried = rows.length * columns.length <= MAX_PASTED_VALUES;
  const own = isCarried ? copiedRangeAttribute({ columns: heads, rows: rows.map((row) => row.map(exact)) }, plain) : '';
  return { plain, html: `<meta charset="utf-8"><table${own}>${markup.join('')}</table>` };
}
