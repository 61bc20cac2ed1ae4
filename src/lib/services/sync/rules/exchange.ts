import { isSafeNumber, parse } from 'lossless-json';
import type * as z from 'zod';
import { excerpt, message } from '$lib/messages/message';
import { MAX_DOCUMENT_LENGTH, problemsOf } from '$lib/core/documents/document';
import { fail, within } from '$lib/core/error';
import { randomId } from '$lib/store/format';
import { providerSchema, type Provider, type ProviderEntry } from '../provider';
import { ruleSchema, type Rule } from './rule';

export interface RulesFile {
  providers: ProviderEntry[];
  rules: Rule[];
}

const RESTRICTING = ['filter', 'values', 'ignoreProperties'];

type Entry = Record<string, unknown>;

/** Data that must fit a schema. The failure names the path to the first thing that does not. */
export function checked<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const [{ path, message: cause }] = problemsOf(result.error.issues);
  const field = path.map((part) => (typeof part === 'number' ? `[${part + 1}]` : `.${part}`)).join('');
  return fail('at.field', { field: field.slice(1), cause });
}

/** Reads one provider or rule, a list of them, or `{providers, rules}`. Keys that mean nothing here are passed over. */
export function readExchange(text: string): RulesFile {
  if (text.length > MAX_DOCUMENT_LENGTH) fail('sync.fileTooLong', { limit: MAX_DOCUMENT_LENGTH });
  const data = readJson(text);
  const grouped = isEntry(data) && ('providers' in data || 'rules' in data);
  const entries = (grouped ? [data.providers ?? [], data.rules ?? []] : [data]).flat();
  if (entries.length === 0 || !entries.every((entry) => isEntry(entry) && (isRule(entry) || 'kind' in entry)))
    fail('sync.notExchange');

  const read = <T extends { id: string }>(schema: z.ZodType<T>, list: Entry[]): T[] => {
    const all = list.map(({ id = randomId(), name, ...rest }) =>
      within(
        (cause) => message('at.field', { field: excerpt(String(name || id)), cause }),
        () => (refuseNearKeys(rest.items), checked(schema, { ...rest, id, name: name || id }))
      )
    );
    const repeated = all.find(({ id }, at) => all.findIndex((other) => other.id === id) < at);
    return repeated ? fail('sync.repeatedId', { id: repeated.id }) : all;
  };
  const found = entries as Entry[];
  return {
    providers: read(
      providerSchema,
      found.filter((entry) => !isRule(entry))
    ),
    rules: read(ruleSchema, found.filter(isRule))
  };
}

/** A key that holds something back must not be passed over for a slip in its spelling. */
function refuseNearKeys(items: unknown): void {
  const places = [items]
    .flat()
    .filter(isEntry)
    .flatMap((item) => [item, item.source, item.destination]);
  for (const [field, value] of places.filter(isEntry).flatMap((place) => Object.entries(place))) {
    const word = field.toLowerCase().replace(/[_-]/g, '');
    const near = RESTRICTING.some((key) => isNear(word, key.toLowerCase())) || /^ignored?(prop|field|$)/.test(word);
    if (near && value !== null && !RESTRICTING.includes(field))
      fail('at.field', { field, cause: message('sync.nearKey') });
  }
}

/** Whether two words differ only in one stretch of at most two letters. */
function isNear(a: string, b: string): boolean {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return Math.max(a.length, b.length) - head - tail <= 2;
}

export function writeExchange(providers: readonly Provider[], rules: readonly Rule[]): string {
  return `${JSON.stringify({ providers, rules: rules.map((rule) => ({ ...rule, interval: rule.interval ?? null })) }, null, 2)}\n`;
}

/** A number that a float would spoil is kept as text, which a filter or mapping reads as its field's type. */
function readJson(text: string): unknown {
  try {
    return parse(text, null, (number) => (isSafeNumber(number) ? Number(number) : number));
  } catch (error) {
    return fail('sync.badJson', { detail: excerpt((error as Error).message) });
  }
}

const isEntry = (data: unknown): data is Entry => typeof data === 'object' && data !== null && !Array.isArray(data);
const isRule = (entry: Entry): boolean => 'items' in entry || 'sourceProvider_id' in entry;
