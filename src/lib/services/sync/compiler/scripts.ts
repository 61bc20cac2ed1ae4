import { excerpt, message, type Message } from '$lib/messages/message';
import { decimal } from '$lib/core/values/decimal';
import { fail } from '$lib/core/error';
import { isNumeric } from '$lib/core/values/value';
import type { Sandbox } from '$lib/sandbox/sandbox';
import { ARITHMETIC, exactly } from './arithmetic';
import type { Constant } from '../rules/filter';
import type { BoundCode } from '../rules/placeholders';
import type { WireField } from '../protocol/protocol';
import { shown, type WireValue } from '../protocol/wire';

export type ScriptResult = { value: Constant } | { failure: Message };

/** Runs one mapping's code over a batch in one visit to the sandbox. `rows` hold the values of the code's fields. */
export async function runScript(
  sandbox: Sandbox,
  { body }: BoundCode,
  fields: readonly WireField[],
  rows: readonly WireValue[][],
  signal: AbortSignal
): Promise<ScriptResult[]> {
  const input = rows.map((row) => row.map((value, at) => bound(value, fields[at])));
  const program = `${ARITHMETIC}
    const $map = ($text, $value) => {\n${exactly(body)}\n};
    return input.map((row) => {
      let inexact;
      $digits.clear();
      const $value = (at) => {
        if (row[at].length === 1) throw (inexact = row[at][0]);
        return row[at][1];
      };
      try {
        const value = $map((at) => row[at][0], $value);
        if (typeof value === 'number' && !Number.isFinite(value)) return { error: String(value) };
        if ($digits.has(value)) return { value: $digits.get(value).toFixed() };
        if (value instanceof Date) return { value: value.toISOString() };
        if (typeof value === 'bigint') return { value: String(value) };
        return { value: typeof value === 'object' && value !== null ? JSON.stringify(value) : value ?? null };
      } catch (error) {
        if (error instanceof $rounded) inexact = error.text;
        return inexact === undefined ? { error: String(error) } : { inexact };
      }
    });`;
  const { value } = await sandbox.run(program, input, signal);
  if (!Array.isArray(value) || value.length !== rows.length) fail('sync.badCode', { detail: excerpt(String(value)) });
  return (value as { value?: Constant; error?: string; inexact?: string }[]).map(({ value = null, error, inexact }) => {
    if (inexact !== undefined) return { failure: message('sync.inexact', { value: excerpt(String(inexact)) }) };
    return error === undefined
      ? { value }
      : { failure: message('sync.badCode', { detail: excerpt(String(error), 200) }) };
  });
}

/** A field's text and its value. A number that JavaScript cannot hold exactly has only its text. */
function bound(wire: WireValue, field: WireField): [string, Constant?] {
  const value = shown(wire);
  const text = String(value ?? '');
  if (value === null || !isNumeric(field)) return [text, value];
  return Number.isFinite(Number(text)) && decimal(String(Number(text))) === text ? [text, Number(text)] : [text];
}
