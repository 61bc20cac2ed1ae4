import { excerpt } from '$lib/messages/message';
import { wholeNumber } from './decimal';
import { fail } from '../error';
import { dateReader, datetimeReader } from './read-date';
import { numberReader, type DecimalMark } from './read-number';
import type { ScalarType, Value } from './value';

export interface ReadOptions {
  type: ScalarType;
  pattern?: string;
  decimalMark?: DecimalMark;
  /** Whether `17.918` is as open to two readings as `17,918`. */
  openPoint?: boolean;
}

/** Reads trimmed, non-empty text. `column` holds the texts of the field, or their `Evidence`, which can settle a doubtful one. */
export function valueReader(
  reading: ReadOptions,
  timeZone: string,
  column: Iterable<string> = []
): (text: string) => Value {
  switch (reading.type) {
    case 'text':
      return (text) => text;
    case 'decimal':
      return numberReader(column, reading.decimalMark, reading.openPoint);
    case 'integer': {
      const read = numberReader(column, reading.decimalMark, reading.openPoint);
      return (text) => wholeNumber(read(text));
    }
    case 'boolean':
      return readBoolean;
    case 'date':
      return dateReader(column, reading.pattern, timeZone);
    case 'datetime':
      return datetimeReader(column, timeZone, reading.pattern);
  }
}

function readBoolean(text: string): boolean {
  if (/^(true|1|yes|y|да|истина)$/i.test(text)) return true;
  if (/^(false|0|no|n|нет|ложь)$/i.test(text)) return false;
  return fail('value.notBoolean', { value: excerpt(text) });
}
