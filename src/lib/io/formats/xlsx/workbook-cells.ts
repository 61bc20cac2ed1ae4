import * as z from 'zod';
import { fail } from '$lib/core/error';
import { checkSize } from '../content';
import type { Raw, SheetRow } from '../sheet';
import type { Worksheet } from './read';
import { errorCell, NOT_CALCULATED } from './cell';
import { CELLS_MARK } from '../zip';

/** A list of cells may have holes, which JSON writes as null. */
const sparse = <T>(item: z.ZodType<T>): z.ZodType<(T | undefined)[]> =>
  z.array(item.nullable().transform((each) => each ?? undefined));

const raw: z.ZodType<Raw> = z.union([
  z.string(),
  z.object({ kind: z.enum(['number', 'date']), text: z.string(), code: z.string().optional() }),
  z
    .object({ kind: z.literal('flaw'), text: z.string() })
    .transform(({ text }) => (text === NOT_CALCULATED.text ? NOT_CALCULATED : errorCell(text)))
]);

const row = z.object({
  line: z.int(),
  cells: sparse(raw),
  merged: sparse(z.object({ line: z.int(), value: raw })).optional(),
  level: z.number().optional(),
  indent: z.number().optional()
});

const sheets = z.array(z.object({ name: z.string(), hidden: z.boolean(), rows: z.array(row) }));

/**
 * A workbook's cells without its file, as JSON after `CELLS_MARK`. `readWorkbook` reads them as it would the file.
 * Each name and value passes through `change`, and a value that it changes becomes text.
 */
export function writeCells(workbook: Worksheet[], change: (text: string) => string): Uint8Array<ArrayBuffer> {
  const changed = (cell: Raw): Raw => {
    if (typeof cell === 'string') return change(cell);
    const texts = 'code' in cell && cell.code ? [cell.code, cell.text] : [cell.text];
    return texts.map(change).find((text, at) => text !== texts[at]) ?? cell;
  };
  let length = 0;
  const rowText = ({ cells, merged, ...rest }: SheetRow): string => {
    const text = JSON.stringify({
      ...rest,
      cells: cells.map((cell) => cell && changed(cell)),
      merged: merged?.map((above) => above && { ...above, value: changed(above.value) })
    });
    checkSize((length += text.length));
    return text;
  };
  const written = workbook.map(
    ({ name, hidden, rows }) =>
      `{"name":${JSON.stringify(change(name))},"hidden":${hidden},"rows":[\n${Array.from(rows(), rowText).join(',\n')}]}`
  );
  return new TextEncoder().encode(`${CELLS_MARK}[${written.join(',\n')}]`);
}

export function readCells(bytes: Uint8Array): Worksheet[] {
  try {
    const read = sheets.nonempty().parse(JSON.parse(new TextDecoder().decode(bytes.subarray(CELLS_MARK.length))));
    return read.map(({ rows, ...sheet }) => ({
      ...sheet,
      *rows() {
        yield* rows;
      }
    }));
  } catch {
    return fail('xlsx.damaged');
  }
}
