import { message, type Label, type Language, type Message } from '$lib/messages/message';
import { say } from '$lib/messages/wording';
import { typeName, type Typed, type Value } from '$lib/model/value';

/** Every digit is shown, and none is added. */
export function displayValue(value: Value, { type }: Typed, language: Language): string {
  if (value === null) return '';
  if (typeof value === 'boolean') return say(message(`table.${value}`), language);
  const text = type === 'datetime' ? String(value).replace('T', ' ').replace('Z', ' UTC') : String(value);
  if (language === 'en') return text;
  if (type === 'date' || type === 'datetime') return text.replace(/^(\d+)-(\d+)-(\d+)/, '$3.$2.$1');
  return type === 'decimal' ? text.replace('.', ',') : text;
}

/** Writes the dates that stand as words in a key or a list of parameters as the language does. */
export function displayDates(text: string, language: Language): string {
  return text.replace(/(?<!\S)\d{4}-\d\d-\d\d(?=[,.]?(\s|$))/g, (date) =>
    displayValue(date, { type: 'date' }, language)
  );
}

/** A reference is named by its table's title, not its id. */
export function displayType(typed: Typed, titleOf: (table: string) => Label): Message {
  if (!typed.to) return typeName(typed);
  return message('type.referenceTo', { table: message('app.quoted', { name: titleOf(typed.to) }) });
}

export function duration(ms: number): Message {
  if (ms < 1000) return message('page.ms', { count: Math.max(1, Math.round(ms)) });
  if (ms < 60_000) return message('page.seconds', { count: Math.round(ms / 100) / 10 });
  return message('page.minutes', { minutes: Math.floor(ms / 60_000), seconds: Math.floor(ms / 1000) % 60 });
}

/** Lays XML out for the eye, one element a line, with padding folded. It may be cut off or ill formed; other text is kept. */
export function indentXml(text: string): string {
  if (!/^\s*</.test(text)) return text;
  let depth = 0;
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .split(/(?<=>) ?(?=<)/)
    .map((line) => {
      if (line.startsWith('</')) depth = Math.max(0, depth - 1);
      const indented = '  '.repeat(Math.min(depth, 20)) + line;
      if (/^<[^/?!]/.test(line) && !line.includes('</') && !line.endsWith('/>')) depth++;
      return indented;
    })
    .join('\n');
}
