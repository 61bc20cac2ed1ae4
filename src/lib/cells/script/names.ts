import { tokenizer, tokTypes, type Token } from 'acorn';

type Word = Token & { value?: unknown };

/** Every name that the code could read a field by. */
export function namesRead(code: string): string[] {
  return [...new Set(tokensOf(code).flatMap(({ value }) => (typeof value === 'string' ? value : [])))];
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

function tokensOf(code: string): Word[] {
  try {
    return [...tokenizer(code, { ecmaVersion: 'latest' })];
  } catch {
    // The sandbox words the mistake.
    return [];
  }
}
