import type { Wording } from '$lib/messages/message';
import { languageOf, loadLocale, formatMessage } from '$lib/messages/wording';

const GATHER_MS = 50;

export const terminalLanguage = languageOf(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG);
await loadLocale(terminalLanguage);

// A log that nobody reads any more is no reason to stop a load.
process.stderr.on('error', () => undefined);

/** Messages quote outside text, which must not be able to steer the terminal. */
const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export function worded(wording: Wording): string {
  return withoutControls(formatMessage(wording, terminalLanguage));
}

let gathered = '';
process.on('exit', () => write(''));

export function tell(wording: Wording): void {
  write(`${worded(wording)}\n`);
}

/** As `tell`, within a moment. A write for each line of a fast load would take a fifth of its time. */
export function tellSoon(wording: Wording): void {
  if (gathered === '') setTimeout(write, GATHER_MS, '').unref();
  gathered += `${formatMessage(wording, terminalLanguage)}\n`;
}

function write(text: string): void {
  if (gathered || text) process.stderr.write(withoutControls(gathered) + text);
  gathered = '';
}
