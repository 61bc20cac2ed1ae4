import bigSource from 'big.js/big.js?raw';
import { fail, LoadbookError } from '$lib/core/error';
import { message } from '$lib/messages/message';
import type { Column, Row } from '$lib/core/values/value';
import { ThrownError, type Sandbox } from '$lib/sandbox/sandbox';
import { namesRead } from './names';

/** A value as a script returned it: text or a boolean, or else the kind of thing that it was, with its text. */
export type Returned = string | boolean | null | [kind: 'decimal' | 'number' | 'instant' | 'other', text: string];

interface Records {
  columns: readonly Column[];
  rows: readonly Row[];
  /** By row, the positions of the values that the script may replace or pass on, but not read. */
  sealed?: Record<number, number[]>;
}

export interface Procedure {
  code: string;
  seconds: number;
  input: Records;
  /** Has one row. */
  parameters: Records;
  /** The names of the output's columns. */
  wanted: string[];
  /** Asks for `origins`. */
  traced?: boolean;
}

export interface ProcedureResult {
  rows: Returned[][];
  /** The keys that any returned row has. */
  keys: string[];
  /** For each row, the index of the input row that is the same object, or null. */
  origins?: (number | null)[];
}

/** The script read a sealed value of this column. */
export class SealedRead extends Error {
  constructor(
    readonly of: 'input' | 'parameters',
    readonly column: number
  ) {
    super(SEALED);
  }
}

const SEALED = 'a sealed value was read';
const ASYNC_CALLBACK = 'an async callback is not awaited';
const UNKNOWN_NAME = 'nothing is called ';
const FLOAT_OPERATOR = 'a decimal met an operator';

/** What stands between the rows as JSON and the objects that a script sees. */
const LIBRARY = `${bigSource}
(() => {
  const Decimal = (globalThis.Decimal = Object.assign(Big, { DP: 34, NE: -1e6, PE: 1e6 }));
  Decimal.prototype[Symbol.toPrimitive] = function (hint) {
    if (hint === 'string') return this.toFixed();
    throw new TypeError('${FLOAT_OPERATOR}');
  };
  // These drop a callback's promise, or take it for true, so its work or its error would be lost.
  for (const name of ['forEach', 'filter', 'find', 'findIndex', 'findLast', 'findLastIndex', 'some', 'every', 'sort', 'toSorted', 'flatMap']) {
    const method = Array.prototype[name];
    Array.prototype[name] = function (callback, self) {
      if (typeof callback !== 'function') return method.call(this, callback);
      return method.call(this, (a, b, c) => {
        const result = callback.call(self, a, b, c);
        if (typeof result === 'object' && result instanceof Promise) throw new TypeError('${ASYNC_CALLBACK}');
        return result;
      });
    };
  }
  const give = (type, value) => {
    if (value === null || (type !== 'decimal' && type !== 'integer')) return value;
    return type === 'integer' && Number.isSafeInteger(+value) ? +value : new Decimal(value);
  };
  const take = (value) => {
    if (value === undefined || value === null || typeof value === 'string' || typeof value === 'boolean') return value ?? null;
    if (value instanceof Decimal || typeof value === 'bigint') return ['decimal', String(value)];
    if (typeof value === 'number') return ['number', String(value)];
    return value instanceof Date ? ['instant', value.toISOString()] : ['other', JSON.stringify(value) ?? String(value)];
  };
  // A misspelt or renamed field would read as undefined, and so pass for an empty one.
  const guard = (words, known) => {
    const unknown = new Set(words.filter((word) => ![...known, 'then', 'toJSON'].includes(word)));
    return new Proxy({}, {
      get(target, name, row) {
        if (unknown.has(name) && !(name in target)) throw new ReferenceError('${UNKNOWN_NAME}' + name);
        return Reflect.get(target, name, row);
      }
    });
  };
  const record = (base, columns, row) => {
    const made = {};
    for (let at = 0; at < columns.length; at++) made[columns[at].name] = give(columns[at].type, row[at]);
    return Object.setPrototypeOf(made, base);
  };
  // A read is remembered, so that catching its error does not help.
  let [sealedRead, finished] = [undefined, false];
  const seal = (records, { columns, sealed = {} }, of) => {
    const guards = columns.map(({ name }, at) => ({
      get() {
        if (finished) return null;
        throw (sealedRead ??= new Error('${SEALED} ' + of + ' ' + at));
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      }
    }));
    for (const row in sealed) for (const at of sealed[row]) Object.defineProperty(records[row], columns[at].name, guards[at]);
  };
  globalThis.callProcedure = async ({ input, parameters, wanted, words, traced }, procedure) => {
    const names = ({ columns }) => columns.map(({ name }) => name);
    const base = guard(words, [...names(input), ...wanted]);
    const rows = input.rows.map((row) => record(base, input.columns, row));
    input.rows = undefined;
    const places = traced ? new Map(rows.map((row, at) => [row, at])) : undefined;
    const params = record(guard(words, names(parameters)), parameters.columns, parameters.rows[0]);
    seal(rows, input, 'input');
    seal([params], parameters, 'parameters');
    const result = await procedure(rows, Object.freeze(params));
    // The rows are read only when the result is written out, after any work that the script did not await.
    return { toJSON: () => taken(result === undefined ? rows : result, wanted, places) };
  };
  const taken = (output, wanted, places) => {
    if (sealedRead) throw sealedRead;
    finished = true;
    if (!Array.isArray(output) || [...output].some((row) => row?.constructor === Array || typeof row !== 'object' || !row)) return null;
    const keys = {};
    for (const row of output) for (const key in row) keys[key] = true;
    const origins = places && output.map((row) => places.get(row) ?? null);
    return { keys: Object.keys(keys), origins, rows: output.map((row) => wanted.map((name) => take(row[name]))) };
  };
})();`;

/** Runs a script cell's code as the body of a function of `rows` and `params`. */
export async function runProcedure(
  sandbox: Sandbox,
  { code, seconds, ...data }: Procedure,
  signal: AbortSignal,
  onLog: (line: string) => void
): Promise<ProcedureResult> {
  const body = `return callProcedure(input, async (rows, params) => {${code}\n});`;
  try {
    const { value } = await sandbox.run(body, { ...data, words: namesRead(code) }, signal, {
      seconds,
      library: LIBRARY,
      onLog
    });
    return (value as ProcedureResult | null) ?? fail('script.notRows');
  } catch (error) {
    if (!(error instanceof ThrownError)) throw error;
    const [, of, column] = new RegExp(`${SEALED} (input|parameters) (\\d+)$`).exec(error.text) ?? [];
    if (of) throw new SealedRead(of as SealedRead['of'], Number(column));
    // A bracket left open shows only where the wrapping closes.
    const line = error.line && Math.min(error.line, code.trimEnd().split('\n').length);
    if (error.text.endsWith(ASYNC_CALLBACK)) fail('script.asyncCallback', { line: String(line ?? 1) });
    const [, name] = error.text.split(`ReferenceError: ${UNKNOWN_NAME}`);
    if (name) fail('script.unknownName', { line: String(line ?? 1), name });
    if (!error.text.endsWith(FLOAT_OPERATOR)) throw new ThrownError(error.text, line);
    throw new LoadbookError(message('script.decimalOperator', { line: String(line ?? 1) }));
  }
}
