import type { Wording } from '$lib/messages/message';
import { languageOf, learn, say } from '$lib/messages/wording';

export const language = languageOf(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG);
await learn(language);

// A log that nobody reads any more is no reason to stop a load.
process.stderr.on('error', () => undefined);

/** Messages quote outside text, which must not be able to steer the terminal. */
export function worded(wording: Wording): string {
  return say(wording, language).replace(/[^\P{Cc}\n]/gu, ' ');
}

export function tell(wording: Wording): void {
  process.stderr.write(`${worded(wording)}\n`);
}
