import { tokenizer, tokTypes, type Token } from 'acorn';
import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';

/** A mapping's JavaScript as the body of a function of `$text` and `$value`, which give a field by its place in `fields`. */
export interface BoundCode {
  body: string;
  fields: string[];
}

const PLACEHOLDER = /\[([^[\]]+)\]/g;
const NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;
/** As in a regular expression's `[A-Za-z0-9_]`. */
const RANGES = /^(.-.|_)+$/u;
/** After one of these, a bracket is an index and no placeholder. */
const ENDS_VALUE = new Set([tokTypes.name, tokTypes.parenR, tokTypes.bracketR, tokTypes.string, tokTypes.backQuote]);

/**
 * Turns each `[field]` into a read of a bound value, so that no row's data ever becomes code. Within quotes it is the
 * field's text; outside them, its value. A name in brackets within quotes must be a field's.
 */
export function bindPlaceholders(code: string, isExpression: boolean, known: readonly string[]): BoundCode {
  const fields: string[] = [];
  const read = (how: '$text' | '$value', name: string): string =>
    `${how}(${fields.includes(name) ? fields.indexOf(name) : fields.push(name) - 1})`;
  const isField = (name: string): boolean =>
    known.includes(name) ||
    (NAME.test(name) && !RANGES.test(name) && fail('sync.noPlaceholder', { name, known: known.join(', ') }));
  const tokens = tokensOf(code);
  let [body, done] = ['', 0];
  const replace = (start: number, end: number, text: string): void => {
    [body, done] = [body + code.slice(done, start) + text, end];
  };

  tokens.forEach((token, index) => {
    if (token.start < done) return;
    if (token.type === tokTypes.string) {
      const text = (token as Token & { value: string }).value;
      const parts = text.split(PLACEHOLDER);
      if (!parts.some((part, at) => at % 2 === 1 && isField(part))) return;
      const terms = parts.map((part, at) =>
        at % 2 === 0 ? JSON.stringify(part) : isField(part) ? read('$text', part) : JSON.stringify(`[${part}]`)
      );
      replace(token.start, token.end, `(${terms.join(' + ')})`);
    } else if (token.type === tokTypes.template) {
      const raw = code.slice(token.start, token.end);
      const bound = raw.replace(PLACEHOLDER, (all, name: string) =>
        isField(name) ? `\${${read('$text', name)}}` : all
      );
      replace(token.start, token.end, bound);
    } else if (token.type === tokTypes.bracketL && !ENDS_VALUE.has(tokens[index - 1]?.type)) {
      const name = known.find((each) => code.startsWith(`[${each}]`, token.start));
      if (name) replace(token.start, token.start + name.length + 2, ` ${read('$value', name)}`);
    }
  });
  body += code.slice(done);
  return { body: isExpression ? `return (\n${body.replace(/;\s*$/, '')}\n);` : body, fields };
}

/** The code with each `[field]` under its new name. Code that cannot be read stays as it is. */
export function renamedPlaceholders(code: string, rename: (field: string) => string): string {
  let tokens: Token[];
  try {
    tokens = tokensOf(code);
  } catch {
    return code;
  }
  const isPlaceholder = (at: number): boolean => {
    const index = tokens.findIndex(({ start, end }) => start <= at && at < end);
    const type = tokens[index]?.type;
    if (type === tokTypes.bracketL) return !ENDS_VALUE.has(tokens[index - 1]?.type);
    return type === tokTypes.string || type === tokTypes.template;
  };
  return code.replace(PLACEHOLDER, (all, name: string, at: number) => (isPlaceholder(at) ? `[${rename(name)}]` : all));
}

function tokensOf(code: string): Token[] {
  try {
    return [...tokenizer(code, { ecmaVersion: 2022 })];
  } catch (error) {
    return fail('sync.badCode', { detail: excerpt((error as Error).message) });
  }
}
