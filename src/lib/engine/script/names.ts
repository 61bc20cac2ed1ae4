import { tokenizer, tokTypes, type Token } from 'acorn';

type Word = Token & { value?: unknown };

/** Every name that the code could read a field by. One that it asks about with `in` is one that it knows may be absent. */
export function namesRead(code: string): string[] {
  const tokens = tokensOf(code);
  const asked = new Set(
    tokens
      .filter((_, at) => tokens[at + 1]?.type === tokTypes._in)
      .filter(isString)
      .map(({ value }) => value)
  );
  const names = tokens.flatMap(({ value }) => (typeof value === 'string' && !asked.has(value) ? value : []));
  return [...new Set(names)];
}

/** The names in `params.NAME`. None are given where `params` is also used otherwise, and so may be something else. */
export function parametersRead(code: string): string[] {
  const tokens = tokensOf(code);
  const isDot = (at: number): boolean => [tokTypes.dot, tokTypes.questionDot].includes(tokens[at]?.type);
  const places = tokens.flatMap(({ type, value }, at) =>
    type === tokTypes.name && value === 'params' && !isDot(at - 1) ? at : []
  );
  if (!places.every((at) => isDot(at + 1))) return [];
  return places.flatMap((at) => {
    const name = tokens[at + 2]?.value;
    return typeof name === 'string' && !(name in Object.prototype) ? name : [];
  });
}

const isString = ({ type }: Token): boolean => type === tokTypes.string;

function tokensOf(code: string): Word[] {
  try {
    return [...tokenizer(code, { ecmaVersion: 'latest' })];
  } catch {
    // The sandbox words the mistake.
    return [];
  }
}
