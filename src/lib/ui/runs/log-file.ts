import type { LogEntry } from '$lib/runtime/run/record';
import type { Language } from '$lib/messages/message';
import { formatMessage } from '$lib/messages/wording';

/** A log as plain text. The further lines of an entry are indented, so outside text cannot pass for an entry. */
export function logText(entries: readonly LogEntry[], language: Language): string {
  return entries
    .map(({ time, level, cell = '-', message }) => {
      const text = formatMessage(message, language).replace(/\r\n?|\n/g, '\n    ');
      return `${new Date(time).toISOString()}\t${level}\t${cell}\t${text}\n`;
    })
    .join('');
}
