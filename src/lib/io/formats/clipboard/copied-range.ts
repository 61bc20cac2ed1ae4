import * as z from 'zod';
import { SCALAR_TYPES } from '$lib/core/values/value';

// Text alone cannot tell `1.250` from a thousand, or keep spaces, an empty text and a time's zone. So the copied table
// also carries its values in an attribute, which a spreadsheet ignores.

/** A larger copy carries no values, and cannot be pasted into a table. */
export const MAX_PASTED_VALUES = 100_000;

const schema = z.object({
  columns: z.array(z.object({ name: z.string(), type: z.enum([...SCALAR_TYPES, 'reference']) })),
  rows: z.array(z.array(z.string().nullable())),
  checksum: z.number()
});

export type CopiedRange = Omit<z.output<typeof schema>, 'checksum'>;

/** The attribute for the table's tag. `plain` is the text that is copied with it. */
export function copiedRangeAttribute(range: CopiedRange, plain: string): string {
  const json = JSON.stringify({ ...range, checksum: checksumOf(plain) });
  return ` data-loadbook="${encodeURIComponent(json)}"`;
}

/** Undefined too if the text is another by now: an editor may keep the attribute while its cells are changed. */
export function copiedRangeIn(html: string, plain: string): CopiedRange | undefined {
  const encoded = /<table[^>]* data-loadbook="([^"]*)"/.exec(html)?.[1];
  if (encoded === undefined) return undefined;
  try {
    const { columns, rows, checksum } = schema.parse(JSON.parse(decodeURIComponent(encoded)));
    const isWhole = checksum === checksumOf(plain) && rows.every(({ length }) => length === columns.length);
    return isWhole ? { columns, rows } : undefined;
  } catch {
    return undefined;
  }
}

/** FNV-1a, without line ends, which a system's clipboard may change. */
function checksumOf(text: string): number {
  let sum = 0x811c9dc5;
  for (const char of text.replace(/[\r\n]/g, '')) sum = Math.imul(sum ^ char.codePointAt(0)!, 0x01000193);
  return sum;
}
