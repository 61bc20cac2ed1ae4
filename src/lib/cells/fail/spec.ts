import * as z from 'zod';
import { template } from '$lib/io/formats/template';
import { message, type Label, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { label } from '$lib/core/documents/schema';
import { shownValues } from '$lib/core/types/table';
import type { Values } from '$lib/core/values/value';
import { timeText, withTimes } from '$lib/core/time/zone-text';
import { cellBase, cellKind, END } from '../cell';
import { Halt } from '$lib/notebook/failure';

/** Ends the notebook as failed. `{{NAME}}` in its message is anything that `attr` can read there. */
export const failCell = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('fail'), message: label.optional() }),
  effect: 'pure',
  prepare({ message: given = '' }, { attributes, tables, timeZone }) {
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
      return text.en.trim() === '' ? message('fail.plain') : message('run.said', { text });
    };
    return {
      uses: [{ tables: new Set(used.flatMap(({ to }) => to ?? [])) }],
      run({ parameters }) {
        throw new Halt(reason(parameters));
      },
      preview: ({ parameters }) => ({ summary: reason(parameters), next: END })
    };
  }
});
