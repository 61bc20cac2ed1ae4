import { excerpt } from '$lib/messages/message';
import { isTimeZone } from '$lib/core/time/calendar';
import { fail } from '$lib/core/error';
import { BOOLEAN, checkTextLength, converted, INTEGER, joinTexts, term, TEXT } from '../term';
import { settled } from '../unknowns';
import { quoted } from './data';
import { simple, type FunctionGroup } from './function';

// Lengths and positions count code points, so that no function cuts a character in two.
export const textFunctions: FunctionGroup = {
  text: {
    parameters: 'value, "zone"?',
    takes: (count) => count === 1 || count === 2,
    compile([value, zone], scope) {
      const timeZone = zone ? quoted(zone) : scope.timeZone;
      if (!isTimeZone(timeZone)) fail('schedule.badZone', { value: excerpt(timeZone) });
      return converted(value, TEXT, { ...scope, timeZone });
    }
  },
  concat: {
    parameters: 'value, value…',
    takes: (count) => count >= 1,
    compile(args, scope) {
      const texts = args.map((argument) => converted(argument, TEXT, scope));
      return term(TEXT, (frame) => joinTexts(...texts.map((text) => String(settled(text, frame) ?? ''))));
    }
  },
  upper: simple('text', [TEXT], TEXT, (text) => text.toUpperCase()),
  lower: simple('text', [TEXT], TEXT, (text) => text.toLowerCase()),
  trim: simple('text', [TEXT], TEXT, (text) => text.trim()),
  length: simple('text', [TEXT], INTEGER, (text) => String([...text].length)),
  left: simple('text, count', [TEXT, INTEGER], TEXT, (text, count) => [...text].slice(0, atLeast(0, count)).join('')),
  right: simple('text, count', [TEXT, INTEGER], TEXT, (text, count) =>
    atLeast(0, count) === 0 ? '' : [...text].slice(-count).join('')
  ),
  substring: simple('text, position, count?', [TEXT, INTEGER, INTEGER], TEXT, (text, position, count?: string) => {
    const start = atLeast(1, position) - 1;
    return [...text].slice(start, count === undefined ? undefined : start + atLeast(0, count)).join('');
  }),
  splitPart: simple(
    'text, separator, position',
    [TEXT, TEXT, INTEGER],
    TEXT,
    (text, separator, position) => (separator === '' ? [text] : text.split(separator))[atLeast(1, position) - 1] ?? null
  ),
  indexOf: simple('text, part', [TEXT, TEXT], INTEGER, (text, part) =>
    text.includes(part) ? String([...text.slice(0, text.indexOf(part))].length + 1) : '0'
  ),
  contains: simple('text, part', [TEXT, TEXT], BOOLEAN, (text, part) => text.includes(part)),
  startsWith: simple('text, part', [TEXT, TEXT], BOOLEAN, (text, part) => text.startsWith(part)),
  endsWith: simple('text, part', [TEXT, TEXT], BOOLEAN, (text, part) => text.endsWith(part)),
  replace: simple('text, old, new', [TEXT, TEXT, TEXT], TEXT, (text, old, next) => {
    const pieces = old === '' ? [text] : text.split(old);
    checkTextLength(text.length + (pieces.length - 1) * (next.length - old.length));
    return pieces.join(next);
  }),
  padLeft: simple('text, length, filler', [TEXT, INTEGER, TEXT], TEXT, (text, length, filler) => {
    checkTextLength(atLeast(0, length));
    const [missing, characters] = [Math.max(0, Number(length) - [...text].length), [...filler]];
    return Array.from({ length: missing }, (_, index) => characters[index % characters.length]).join('') + text;
  })
};

function atLeast(least: number, value: string): number {
  return Number(value) < least ? fail('formula.negativeCount', { value }) : Number(value);
}
