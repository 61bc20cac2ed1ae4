import type { ReadContext } from '$lib/io/formats/bytes';
import type { Content } from '$lib/io/formats/content';
import { findHeader, HEADER_SEARCH } from '$lib/io/formats/header';
import { message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { matchesWildcard } from '$lib/core/wildcard';
import type { Extractor } from './extractor';
import type { Field } from './options';
import { sheetExtractor } from './sheet/extractor';
import { headRows, hintsOf, sheetsOf, type SheetOptions } from './sheet/open-sheet';

/** Reads each sheet whose name fits the pattern in `sheet`, in the workbook's order, as if it were the only one. */
export function everySheetExtractor(options: SheetOptions, fields: readonly Field[]): Extractor {
  const extractors = new Map<string | undefined, Extractor>();
  return async function* (page, context) {
    const { read, passedOver } = await sheetsToRead(page, options, fields, context);
    if (passedOver.length > 0)
      context.log('stages', message('extract.sheetsPassedOver', { sheets: passedOver.join(', ') }));
    for (const { name: sheet, isOther } of read) {
      if (!extractors.has(sheet)) extractors.set(sheet, sheetExtractor({ ...options, sheet }, fields));
      const log: typeof context.log = (level, cause) =>
        context.log(level, sheet === undefined ? cause : message('at.sheet', { sheet, cause }));
      try {
        yield* extractors.get(sheet)!(page, { ...context, log });
      } catch (error) {
        if (!(error instanceof LoadbookError) || sheet === undefined) throw error;
        const cause =
          error.reason.code === 'at.sheetRow' ? error.reason : message('at.sheet', { sheet, cause: error.reason });
        throw new LoadbookError(isOther && read.length > 1 ? message('extract.otherSheet', { cause }) : cause);
      }
    }
  };
}

/** `isOther` says that a sheet has none of the wanted headings. A format that has no sheets gives one with no name. */
interface SheetsToRead {
  read: { name?: string; isOther?: boolean }[];
  passedOver: string[];
}

/**
 * A sheet is passed over only where it cannot hold rows: it is hidden, or empty, or has just a few lines of notes.
 * Any other that lacks the columns is read, and refused, since its headings may have been reworded.
 */
export async function sheetsToRead(
  page: Content,
  options: SheetOptions,
  fields: readonly Field[],
  context: ReadContext
): Promise<SheetsToRead> {
  const hints = hintsOf(fields, options);
  const sheets = await sheetsOf(page, options.format, hints, context);
  if (sheets[0].name === undefined) return { read: [{}], passedOver: [] };
  const found: SheetsToRead = { read: [], passedOver: [] };
  // A page's table is named by its caption, which can hold a star of its own.
  const named = sheets.filter(({ name }) => name === options.sheet);
  const fitting = sheets.filter(({ name = '' }) => matchesWildcard(options.sheet!, name));
  for (const sheet of named.length > 0 ? named : fitting) {
    const { rows } = sheet.hidden ? { rows: [] } : await headRows(sheet, context);
    const isOther = hints.wanted.length > 0 && findHeader(rows, hints.wanted).found === 0;
    const isNotes = rows.length < HEADER_SEARCH && rows.every(({ cells }) => cells.filter(Boolean).length < 2);
    if (rows.length === 0 || (isNotes && isOther && hints.wanted.length > 1)) found.passedOver.push(sheet.name!);
    else found.read.push({ name: sheet.name, isOther });
  }
  if (found.read.length > 0) return found;
  return fail('extract.noSheetFits', { pattern: options.sheet!, known: sheets.map(({ name }) => name).join(', ') });
}
