import { excerpt, message } from '$lib/messages/message';
import type { Values } from '$lib/model/value';
import { LOG_LEVELS, type LogEntry, type LogLevel } from './run-record';

/** A run stores this many warnings, and as many entries of progress. Its errors and its end are always stored. */
export const MAX_LOG_ENTRIES = 2000;

/** Gathers a run's log between commits. The listener hears every entry of the notebook's level, stored or not. */
export class RunLog {
  #pending: LogEntry[] = [];
  readonly #counts = { warning: 0, progress: 0 };

  constructor(
    readonly level: LogLevel,
    readonly listener?: (entry: LogEntry) => void
  ) {}

  add(entry: LogEntry): void {
    if (entry.level !== 'warning' && LOG_LEVELS.indexOf(entry.level) > LOG_LEVELS.indexOf(this.level)) return;
    this.listener?.(entry);
    const always = entry.level === 'errors' || entry.cell === undefined;
    const count = always ? 0 : ++this.#counts[entry.level === 'warning' ? 'warning' : 'progress'];
    if (count <= MAX_LOG_ENTRIES) this.#pending.push(entry);
    else if (count === MAX_LOG_ENTRIES + 1) {
      this.#pending.push({
        time: entry.time,
        level: entry.level,
        message: message('log.full', { limit: MAX_LOG_ENTRIES })
      });
    }
  }

  take(): LogEntry[] {
    return this.#pending.splice(0);
  }
}

export function describeParameters(values: Values): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${excerpt(String(value))}`)
    .join(', ');
}
