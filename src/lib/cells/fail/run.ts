import { template } from '$lib/io/formats/template';
import { message, type Label, type Message } from '$lib/messages/message';
import { fail, Halt } from '$lib/core/error';
import { shownValues } from '$lib/core/types/table';
import type { Values } from '$lib/core/values/value';
import { timeText, withTimes } from '$lib/core/time/zone-text';
import type { CellScope, PreparedCell } from '../cell';
import type { FailCell } from './spec';

export function prepare({ message: given = '' }: FailCell, { attributes, tables, timeZone }: CellScope): PreparedCell {
  const [en, ru] = (typeof given === 'string' ? [given, given] : [given.en, given.ru]).map((text) =>
    template(text, 'text')
  );
  const used = [...new Set([...en.names, ...ru.names])].map(
    (name) => attributes.find((attribute) => attribute.name === name) ?? fail('template.unknown', { name })
  );
  const reason = (parameters: Values): Message => {
    const values = shownValues(tables, used, parameters);
    const valueOf = (name: string): { text: string; bare: false } => ({
      text: withTimes(String(values[name] ?? ''), (datetime) => timeText(datetime, timeZone)),
      bare: false
    });
    const text: Label = { en: en.fill(valueOf), ru: ru.fill(valueOf) };
    return text.en.trim() === '' ? message('fail.plain') : message('run.verbatim', { text });
  };
  return {
    uses: [{ tables: new Set(used.flatMap(({ to }) => to ?? [])) }],
    run({ parameters }) {
      throw new Halt(reason(parameters));
    },
    preview: ({ parameters }) => ({ type: 'done', summary: reason(parameters) })
  };
}
