import { previewText } from '$lib/io/formats/content';
import { encodingOf } from '$lib/io/formats/xml/encoding';
import { excerpt, message, type Message } from '$lib/messages/message';
import { shownValue, type Tables } from '$lib/core/types/table';
import type { Output } from '$lib/cells/cell';
import { LOG_LEVELS, type LogLevel } from '$lib/cells/option-lists';
import type { LogEntry } from './record';

/** A run stores this many warnings, and as many entries of progress. Its errors and its end are always stored. */
const MAX_LOG_ENTRIES = 2000;
const LOGGED_ROWS = 20;
const LOGGED_CHARACTERS = 2000;

/** Gathers a run's log between commits. The listener hears every entry of the notebook's level, stored or not. */
export class RunLog {
  #pending: LogEntry[] = [];
  readonly #counts = { warning: 0, progress: 0 };

  constructor(
    public level: LogLevel,
    readonly listener?: (entry: LogEntry) => void
  ) {}

  wants(level: LogEntry['level']): boolean {
    return level === 'warning' || LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(this.level);
  }

  add(entry: LogEntry): void {
    this.listener?.(entry);
    this.store(entry);
  }

  store(entry: LogEntry): void {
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

/** The beginning of an output, as lines of text. */
export function describeOutput(tables: Tables, output: Output): Message {
  if (!('rows' in output))
    return message('log.output', { text: previewText(output.bytes, LOGGED_CHARACTERS, encodingOf(output)) });
  const { rows } = output;
  const { columns } = rows;
  const lines = rows
    .slice(0, LOGGED_ROWS)
    .toRows()
    .map((row) => columns.map(({ to }, at) => excerpt(String(shownValue(tables, to, row[at]) ?? ''))));
  const text = [columns.map(({ name }) => name), ...lines].map((line) => line.join(' | ')).join('\n');
  return message('log.outputRows', { count: rows.length, text: text.slice(0, LOGGED_CHARACTERS) });
}
