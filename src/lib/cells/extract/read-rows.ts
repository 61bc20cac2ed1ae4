import type { Message } from '$lib/messages/message';
import { ColumnReader } from './column-reader';
import type { ExtractContext } from './extractor';
import type { Field } from './options';
import type { PageRows } from './pages';
import type { TypedRows } from './typed-rows';

/** One pass over a cell's input. */
export type InputPass = (context: ExtractContext) => AsyncIterable<PageRows> | Iterable<PageRows>;

export interface ReadRows {
  rows: TypedRows;
  readers: readonly ColumnReader[];
  /** It stopped at the context's row limit. */
  isPart: boolean;
  /** Why the first page without rows had none. */
  absence?: Message;
}

/**
 * Types all that the source gives. One pass is enough, unless a doubtful value came before the evidence that settles it.
 * The second pass then has all of that from its start. `begin` makes the receiver of one pass.
 */
export async function readRows(
  source: InputPass,
  fields: readonly Field[],
  timeZone: string,
  context: ExtractContext,
  begin: (readers: readonly ColumnReader[]) => TypedRows
): Promise<ReadRows> {
  const readers = fields.map((field) => new ColumnReader(field, timeZone));
  const pass = async (context: ExtractContext): Promise<ReadRows> => {
    const read: ReadRows = { rows: begin(readers), readers, isPart: false };
    for await (const batch of source(context)) {
      read.rows.add(batch);
      read.absence ??= batch.absence?.reason;
      if (batch.unfinished || read.rows.count > (context.rowLimit ?? Infinity)) return { ...read, isPart: true };
    }
    return read;
  };

  let first: ReadRows | undefined = await pass(context);
  const quiet = { ...context, log: () => {} };
  if (first.isPart && (first.rows.bad.length > 0 || first.rows.ignored)) await seekEvidence(source, readers, quiet);
  if (!readers.some(({ outdated }) => outdated)) return first;
  // Its columns can be freed while the next are built.
  // eslint-disable-next-line no-useless-assignment
  first = undefined;
  for (const reader of readers) reader.restart();
  return pass(quiet);
}

/** A preview must not ask about a value that the rest of the file settles, so it reads on until that is found. */
async function seekEvidence(
  source: InputPass,
  readers: readonly ColumnReader[],
  context: ExtractContext
): Promise<void> {
  const isOpen = (reader: ColumnReader): boolean => reader.lacksEvidence;
  if (!readers.some(isOpen)) return;
  for await (const batch of source({ ...context, rowLimit: undefined })) {
    readers.forEach((reader, at) => reader.examine(batch.columns[at] ?? [], batch));
    if (!readers.some(isOpen)) return;
  }
}
