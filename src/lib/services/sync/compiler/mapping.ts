import { message, type Message } from '$lib/messages/message';
import { converter, type ConversionContext } from '$lib/core/values/conversion';
import { decimal } from '$lib/core/values/decimal';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { isSpelt } from '$lib/core/values/spelling';
import { typeName, type ScalarType, type Value } from '$lib/core/values/value';
import type { Sandbox } from '$lib/sandbox/sandbox';
import { EXISTENCE, stampOf } from '$lib/store/pages/row-meta';
import { ownPart } from '$lib/store/commits/stamp';
import type { Binding } from './bindings';
import type { Constant } from '../rules/filter';
import type { WireBatch, WireColumn, WireField } from '../protocol/protocol';
import { runScript, type ScriptResult } from './scripts';
import { hasValues, shown, type WireRow, type WireValue } from '../protocol/wire';

export interface MappingContext extends ConversionContext {
  sandbox: Sandbox;
  signal: AbortSignal;
}

/** Turns the sender's rows, which hold the fields `reads`, into rows of the receiver's `columns`. */
export interface RuleMapping {
  reads: string[];
  /** With the referents of the batch, for the references that are copied as they are. */
  columns(batch?: Pick<WireBatch, 'referents'>): Omit<WireColumn, 'remapped'>[];
  map(rows: WireRow[]): Promise<WireRow[]>;
}

type Convert = (value: WireValue) => WireValue;
type Shape = Pick<WireField, 'type' | 'to' | 'key'>;

/** One column's value and stamp for the `index`th row of a batch. */
interface Filler {
  value(row: WireRow, index: number): WireValue;
  stamp(row: WireRow): string;
}

const same: Convert = (value) => value;

export function compileBindings(bindings: readonly Binding[], context: MappingContext): RuleMapping {
  const inputs = (binding: Binding): WireField[] =>
    'field' in binding ? [binding.field] : 'code' in binding ? binding.fields : [];
  const reads = [...new Set(bindings.flatMap(inputs).map(({ name }) => name))];
  const copied = bindings.map(({ target, ...binding }) =>
    'field' in binding && inField(target.name, () => wireConverter(binding.field, target, context)) === same
      ? binding.field.name
      : undefined
  );
  const columns: RuleMapping['columns'] = (batch) =>
    bindings.map((binding, at) => ({
      name: binding.target.name,
      derived: !('field' in binding),
      converted: 'field' in binding && copied[at] === undefined,
      referents: binding.target.to && copied[at] ? batch?.referents[copied[at]] : undefined
    }));
  let verbatim = true;

  const preparers = bindings.map((binding): ((rows: WireRow[]) => Promise<Filler> | Filler) => {
    const { target } = binding;
    const positions = inputs(binding).map(({ name }) => reads.indexOf(name));
    const stamps = (row: WireRow): string[] => positions.map((at) => stampOf(row, reads[at], row.values[at]));
    if ('field' in binding) {
      const convert = inField(target.name, () => wireConverter(binding.field, target, context));
      verbatim &&= convert === same && binding.field.name === target.name;
      return () => ({ value: (row) => convert(row.values[positions[0]]), stamp: (row) => stamps(row)[0] });
    }
    verbatim = false;
    const read = looseReader(target, context);
    if ('constant' in binding) {
      const value = inField(target.name, () => read(binding.constant));
      return () => ({ value: () => value, stamp: (row) => row.stamp });
    }
    return async (rows) => {
      const given = rows.map((row) => positions.map((at) => row.values[at]));
      const results: ScriptResult[] = await runScript(
        context.sandbox,
        binding.code,
        binding.fields,
        given,
        context.signal
      );
      return {
        value(_, index) {
          const result = results[index];
          if ('failure' in result) throw new LoadbookError(result.failure);
          return read(result.value);
        },
        // The stamps of its inputs, the latest first: this grows whenever any of them does.
        stamp: (row) => [row.stamp, ...stamps(row)].map(ownPart).sort().reverse().join(' ')
      };
    };
  });

  async function map(all: WireRow[]): Promise<WireRow[]> {
    const rows = verbatim ? [] : all.filter(hasValues);
    if (rows.length === 0) return all;
    const fillers: Filler[] = [];
    for (const prepare of preparers) fillers.push(await prepare(rows));
    let index = -1;
    return all.map((row) => {
      if (!hasValues(row)) return row;
      index++;
      const existence = row.fieldStamps?.[EXISTENCE];
      let fieldStamps: WireRow['fieldStamps'] = existence ? { [EXISTENCE]: existence } : null;
      let failure: Message | undefined;
      const values = fillers.map((filler, at) => {
        const { name } = bindings[at].target;
        try {
          const [value, stamp] = [filler.value(row, index), filler.stamp(row)];
          if (stamp !== stampOf({ stamp: row.stamp, fieldStamps: null }, name, value))
            (fieldStamps ??= {})[name] = stamp;
          return value;
        } catch (error) {
          if (!(error instanceof LoadbookError)) throw error;
          failure ??= message('at.field', { field: name, cause: error.reason });
          return null;
        }
      });
      return { ...row, fieldStamps, values, failure };
    });
  }
  return { reads, columns, map };
}

/** Fails at once for types that can never be converted. */
function wireConverter(from: Shape, to: Shape, context: ConversionContext): Convert {
  const [sources, targets] = [from, to].map(({ type, key }) => key ?? [type as ScalarType]);
  if (from.key && to.type === 'text') return shown;
  if (sources.length !== targets.length) fail('value.cannotConvert', { from: typeName(from), to: typeName(to) });
  if (!from.key === !to.key && sources.every((type, at) => type === targets[at])) return same;
  const parts = sources.map((type, at): ((value: Value) => Value) => {
    const convert = converter({ type }, { type: targets[at] }, context);
    return type === 'text' ? (value) => (isSpelt(targets[at], value) ? value : convert(value)) : convert;
  });
  return (value) => {
    if (value === null || (value === '' && to.key)) return null;
    const converted = (Array.isArray(value) ? value : [value]).map((part, at) => parts[at](part));
    return to.key ? converted : converted[0];
  };
}

/** Reads a constant or a script's result, whose type is known only once it is seen. */
function looseReader(to: Shape, context: ConversionContext): (value: Constant) => WireValue {
  const converters: Partial<Record<ScalarType, Convert>> = {};
  return (value) => {
    if (value === null) return null;
    const type = typeof value === 'number' ? 'decimal' : typeof value === 'boolean' ? 'boolean' : 'text';
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      fail('sync.inexact', { value: String(value) });
    const convert = (converters[type] ??= wireConverter({ type }, to, context));
    return convert(typeof value === 'number' ? decimal(String(value)) : value);
  };
}
