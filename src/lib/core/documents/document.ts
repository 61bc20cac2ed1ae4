import { isMap, isNode, isScalar, isSeq, parseDocument, visit, type Document } from 'yaml';
import type * as z from 'zod';
import { excerpt, message, type PlainKey, type Message } from '$lib/messages/message';
import { fail } from '../error';

export const MAX_DOCUMENT_LENGTH = 1_000_000;

/** Keys and list positions, from the top of a document or of a cell. */
export type Path = readonly (string | number)[];

export interface Problem {
  path: Path;
  message: Message;
}

/** Reads YAML that must fit a schema, and names the line of the first thing that does not. */
export function readDocument<T>(source: string, schema: z.ZodType<T>): T {
  const document = yamlDocument(source);
  const result = schema.safeParse(documentValue(document), { reportInput: true });
  if (result.success) return result.data;
  const { path, cause } = explain(result.error.issues, []);
  const field = path.findLast((part) => typeof part === 'string');
  return failAt(source, offsetOf(document, path), field ? message('at.field', { field, cause }) : cause);
}

/** Parses YAML in which a number is text, since a float would spoil a long decimal. */
export function yamlDocument(source: string): Document {
  if (source.length > MAX_DOCUMENT_LENGTH) fail('notebook.tooLong', { limit: MAX_DOCUMENT_LENGTH });
  const document = parseDocument(source, {
    schema: 'failsafe',
    customTags: ['bool', 'null'],
    prettyErrors: false,
    logLevel: 'error'
  });
  const [flaw] = [...document.errors, ...document.warnings];
  if (flaw?.code === 'TAG_RESOLVE_FAILED') failAt(source, flaw.pos[0], message('notebook.tag'));
  if (flaw) failAt(source, flaw.pos[0], message('notebook.yaml', { detail: flaw.message }));

  visit(document, {
    Scalar(_, node) {
      // A value left out would pass for the formula `null`.
      if (node.source === '') node.value = '';
      // YAML takes the `!` of `! isEmpty(a)` for a tag, and leaves the opposite formula.
      if (node.tag === '!') failAt(source, node.range?.[0] ?? 0, message('notebook.tag'));
      if (node.value === '__proto__') failAt(source, node.range?.[0] ?? 0, message('notebook.builtInName'));
    }
  });
  return document;
}

/** Every issue of a failed parse, which must have reported its input. */
export function problemsOf(issues: readonly z.core.$ZodIssue[]): Problem[] {
  return issues.map((issue) => explain([issue], [])).map(({ path, cause }) => ({ path, message: cause }));
}

function failAt(source: string, offset: number, cause: Message): never {
  return fail('at.line', { line: String(source.slice(0, offset).split('\n').length), cause });
}

export function documentValue(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    return fail('notebook.yaml', { detail: (error as Error).message });
  }
}

function explain(issues: readonly z.core.$ZodIssue[], parent: Path): { path: Path; cause: Message } {
  // A misspelt key also makes the right one missing. The misspelling is the cause, unless the format is unknown.
  const issue =
    issues.find(({ path }) => path[0] === 'format') ??
    issues.find(({ code }) => code === 'unrecognized_keys') ??
    issues[0];
  const path = [...parent, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys')
    return { path: [...path, issue.keys[0]], cause: message('notebook.unknownKey') };
  if (issue.code === 'invalid_key') return explain(issue.issues, path);
  if (issue.code === 'invalid_union') {
    const fitting = issue.errors.find((option) =>
      option.some((each) => each.path.length > 0 || each.code !== 'invalid_type')
    );
    if (fitting) return explain(fitting, path);
  }
  return { path, cause: describe(issue) };
}

function describe(issue: z.core.$ZodIssue): Message {
  // A schema gives a wording's key through `because`; zod's own messages are sentences.
  if (/^\w+(\.\w+)+$/.test(issue.message)) return message(issue.message as PlainKey);
  if (issue.input === undefined) return message('notebook.missing');
  const oneOf = (value: unknown, options: readonly unknown[]): Message =>
    value === undefined
      ? message('notebook.missing')
      : message('notebook.notOneOf', { value: excerpt(String(value)), options: options.join(', ') });
  switch (issue.code) {
    case 'invalid_value':
      return oneOf(issue.input, issue.values);
    case 'invalid_union':
      return issue.discriminator && 'options' in issue
        ? oneOf((issue.input as Record<string, unknown>)[issue.discriminator], issue.options ?? [])
        : message('notebook.expectedText');
    case 'too_small':
      return issue.origin === 'number'
        ? message('notebook.atLeast', { limit: Number(issue.minimum) })
        : message('notebook.empty');
    case 'too_big':
      return message('notebook.atMost', { limit: Number(issue.maximum) });
    case 'invalid_type':
      return message(EXPECTED[issue.expected] ?? 'notebook.expectedText');
    default:
      return message('notebook.expectedText');
  }
}

const EXPECTED: Record<string, PlainKey | undefined> = {
  array: 'notebook.expectedList',
  object: 'notebook.expectedMap',
  record: 'notebook.expectedMap',
  boolean: 'notebook.expectedBoolean',
  number: 'notebook.expectedNumber',
  int: 'notebook.expectedInteger'
};

/** Where the deepest part of the path that exists begins: at its key, for an entry of a map. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === part) : undefined;
    node = isSeq(node) ? node.items[Number(part)] : pair?.value;
    const start = pair ? pair.key : node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
