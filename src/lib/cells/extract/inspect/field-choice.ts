import { rawText, type Raw } from '$lib/io/formats/sheet';
import { excerpt, message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { splitZone, timeText } from '$lib/core/time/zone-text';
import { splitUnit, withoutUnit } from '$lib/core/values/read-unit';
import type { Value } from '$lib/core/values/value';
import { ColumnReader } from '../column-reader';
import type { Field } from '../options';
import type { ChoiceOption, ReadingChoice } from './choices';
import { datePatterns, numberPatterns } from './readings';

/** The readings of the field's first unreadable value, where an option would mend it. */
export function fieldChoice(
  field: Field,
  column: readonly Raw[],
  openPoint: boolean,
  timeZone: string
): ReadingChoice | undefined {
  const { failure } = readAll(field, column, openPoint, timeZone);
  if (!failure) return undefined;
  const { key, answers } = answersTo(field, failure);
  const text = rawText(failure.raw);
  const options = answers.flatMap(({ value, label }): ChoiceOption[] => {
    const answered = { ...field, [key]: value };
    // A rounded number is a flaw only for the type that it has now.
    const { last } = readAll(answered, [key === 'type' ? text : failure.raw], openPoint, timeZone);
    if (last === undefined) return [];
    return [{ value, label, preview: answered.type === 'datetime' ? timeText(String(last), timeZone) : String(last) }];
  });
  const values = { field: field.name, value: excerpt(text) };
  const question =
    key === 'currency'
      ? message('choice.currency', { ...values, other: failure.reason.values!.other })
      : message('choice.value', values);
  return options.length > 0 ? { key, question, options } : undefined;
}

interface Failure {
  raw: Raw;
  reason: Message;
}

/** Reads as the cell does, and gives the last value or else the first failure. */
function readAll(
  field: Field,
  column: readonly Raw[],
  openPoint: boolean,
  timeZone: string
): { last?: Value; failure?: Failure } {
  let raw: Raw = '';
  try {
    const reader = new ColumnReader(field, timeZone);
    reader.examine(column, { openPoint });
    let last: Value = null;
    for (raw of column) last = reader.read(raw);
    return { last };
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
    return { failure: { raw, reason: error.reason } };
  }
}

/** The key that may mend a failure, and the values to try for it. */
function answersTo(
  { type }: Field,
  { raw, reason: { code } }: Failure
): { key: ReadingChoice['key']; answers: { value: string; label: Message }[] } {
  const text = rawText(raw);
  if (type.startsWith('date')) {
    const written = splitZone(text).text;
    const readings = [...datePatterns(written), ...numberPatterns(written)];
    return { key: 'pattern', answers: readings.map(({ pattern, name }) => ({ value: pattern, label: message(name) })) };
  }
  if (type === 'integer' && (code === 'value.notInteger' || code === 'extract.shortened'))
    return { key: 'type', answers: [{ value: 'decimal', label: message('choice.asDecimal') }] };
  if (code === 'value.twoUnits' || code === 'value.somePercent')
    return { key: 'type', answers: [{ value: 'text', label: message('choice.asText') }] };
  if (code === 'value.someCurrency') {
    const currency = splitUnit(text)!.unit;
    return { key: 'currency', answers: [{ value: currency, label: message('choice.allIn', { currency }) }] };
  }
  const marks = code === 'value.openNumber' || code === 'value.otherMark' ? ['.', ','] : [];
  const nameOf = (mark: string): Message =>
    message(withoutUnit(text).includes(mark) ? 'choice.fraction' : 'choice.thousands');
  return { key: 'decimalMark', answers: marks.map((value) => ({ value, label: nameOf(value) })) };
}
