import { parse } from 'lossless-json';
import { excerpt, message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { decode, IncompleteError, MAX_DEPTH, type LoadedContent } from '../content';
import { parsedOnce } from '../parsed';
import type { PathNode } from '../path';
import { pageTitle } from '../xml/read';

/** A number as its source wrote it. */
class Digits {
  constructor(readonly text: string) {}
}

type Json = Digits | string | boolean | null | Json[] | { [key: string]: Json };

/** A JSON value as paths see it. The items of a member that is an array stand in its place, each under its name. */
export class JsonNode implements PathNode {
  readonly kind: 'number' | 'text' | 'null' | 'object' | 'array';
  readonly text: string;
  readonly children: JsonNode[] | undefined;
  readonly start: number;
  /** The names of its members that are empty arrays, and so leave no child. */
  declare emptyArrays?: string[];

  constructor(
    value: Json,
    readonly name: string,
    readonly parent: JsonNode | null,
    /** Whether it is an item of the array that has its name. */
    readonly item: boolean,
    order: { next: number },
    depth: number
  ) {
    this.start = order.next++;
    if (value === null || typeof value !== 'object' || value instanceof Digits) {
      this.kind = value === null ? 'null' : value instanceof Digits ? 'number' : 'text';
      this.text = value instanceof Digits ? value.text : String(value ?? '');
      return;
    }
    if (depth >= MAX_DEPTH) fail('json.tooDeep', { limit: MAX_DEPTH });
    this.kind = Array.isArray(value) ? 'array' : 'object';
    this.text = '';
    this.children = [];
    for (const [key, member] of Object.entries(value)) {
      if (!Array.isArray(member)) this.children.push(new JsonNode(member, key, this, false, order, depth + 1));
      else if (depth + 1 >= MAX_DEPTH) fail('json.tooDeep', { limit: MAX_DEPTH });
      else if (member.length === 0) (this.emptyArrays ??= []).push(key);
      else for (const each of member) this.children.push(new JsonNode(each, key, this, true, order, depth + 2));
    }
  }

  get type(): string {
    return this.parent ? 'element' : this.kind === 'array' ? 'array' : 'document';
  }
}

export interface JsonDocument {
  top: JsonNode;
  /** The top value or, where that is an array, its items. */
  items(): JsonNode[];
}

/** Reads JSON with every number kept as written. A key given twice with different values is an error. */
export function readJson(content: LoadedContent): JsonDocument {
  return parsedOnce(content, `json ${content.encoding}`, () => documentOf(content));
}

function documentOf({ bytes, encoding }: LoadedContent): JsonDocument {
  const value = parseText(decode(bytes, encoding), encoding);
  const order = { next: 0 };
  const top = new JsonNode(value, '', null, false, order, 0);
  // Among the top's children, an item that is itself an array has given way to its own items.
  const nested = Array.isArray(value) && value.some(Array.isArray) ? value : undefined;
  const items = (): JsonNode[] =>
    nested?.map((item, index) => new JsonNode(item, String(index), top, false, order, 1)) ??
    (top.kind === 'array' ? top.children! : [top]);
  return { top, items };
}

function parseText(text: string, encoding = 'utf-8'): Json {
  if (text.trim() === '') throw new IncompleteError(message('json.empty'));
  const page = pageTitle(text.slice(0, 2000));
  if (page !== undefined) throw new IncompleteError(message('json.html', { text: page }));
  if (text.slice(0, 4).includes('\0')) fail('bytes.wrongEncoding', { encoding });
  try {
    return parse(text, null, {
      parseNumber: (digits) => new Digits(digits),
      onDuplicateKey: ({ key, position }) => fail('json.keyTwice', { key: excerpt(key), ...placeOf(text, position) })
    }) as Json;
  } catch (error) {
    if (error instanceof RangeError) fail('json.tooDeep', { limit: MAX_DEPTH });
    throw error instanceof SyntaxError ? explain(error, text) : error;
  }
}

function explain({ message: words }: SyntaxError, text: string): LoadbookError {
  const offset = Number(/at position (\d+)$/.exec(words)?.[1] ?? 0);
  if (!/^\s*[[{"]/.test(text)) return new LoadbookError(message('json.notJson', { text: excerpt(text) }));
  const rest = text.slice(offset, offset + 200).trim();
  const ranOut = ['true', 'false', 'null'].some((word) => word.startsWith(rest)) || /^\\(u[\da-f]{0,3})?$/i.test(rest);
  return ranOut
    ? new IncompleteError(message('json.cutOff', placeOf(text, text.length)))
    : new LoadbookError(message('json.malformed', { ...placeOf(text, offset), text: excerpt(rest, 30) }));
}

function placeOf(text: string, offset: number): { line: number; column: number } {
  let [line, start] = [1, 0];
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1))
    [line, start] = [line + 1, at + 1];
  return { line, column: offset - start + 1 };
}
