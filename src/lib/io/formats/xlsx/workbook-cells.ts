import * as z from 'zod';
import { fail } from '$lib/core/error';
import { checkLoadedSize, UNATTENDED } from '../bytes';
import type { Raw, Sheet, SheetRow } from '../sheet';
import { errorCell, NOT_CALCULATED } from './cell';
import { CELLS_MARK } from '../signatures';

const BATCH_ROWS = 1000;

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
export async function writeCells(
  workbook: Sheet[],
  change: (text: string) => string
): Promise<Uint8Array<ArrayBuffer>> {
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
    checkLoadedSize((length += text.length));
    return text;
  };
  const written: string[] = [];
  for (const { name = '', hidden = false, rows } of workbook) {
    const texts: string[] = [];
    for await (const batch of rows(UNATTENDED)) for (const row of batch) texts.push(rowText(row));
    written.push(`{"name":${JSON.stringify(change(name))},"hidden":${hidden},"rows":[\n${texts.join(',\n')}]}`);
  }
  return new TextEncoder().encode(`${CELLS_MARK}[${written.join(',\n')}]`);
}

export function readCells(bytes: Uint8Array): Sheet[] {
  try {
    const read = sheets.nonempty().parse(JSON.parse(new TextDecoder().decode(bytes.subarray(CELLS_MARK.length))));
    return read.map(({ rows, ...sheet }) => ({
      ...sheet,
      async *rows(context) {
        for (let at = 0; at < rows.length; at += BATCH_ROWS) {
          await context.yieldToEventLoop();
          yield rows.slice(at, at + BATCH_ROWS);
        }
      }
    }));
  } catch {
    return fail('xlsx.damaged');
  }
}
