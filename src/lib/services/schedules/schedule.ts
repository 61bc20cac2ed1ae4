import { message, type Message } from '$lib/messages/message';
import type { Column } from '$lib/core/values/value';

export const SCHEDULES = 'schedule/';
export const scheduleKey = (id: string): string => SCHEDULES + id;

/** What a schedule's formulas read with `attr`. Days are in the notebook's time zone. */
export const LAST_COVERED = 'LAST_COVERED';
export const DUE_DAY = 'DUE_DAY';
export const DUE_AT = 'DUE_AT';
export const CHANGED_FROM = 'CHANGED_FROM';
export const CHANGED_TO = 'CHANGED_TO';

export const SCHEDULE_ATTRIBUTES: readonly Column[] = [
  { name: LAST_COVERED, type: 'date' },
  { name: DUE_DAY, type: 'date' },
  { name: DUE_AT, type: 'datetime' },
  { name: CHANGED_FROM, type: 'date' },
  { name: CHANGED_TO, type: 'date' }
];

/** The waits before each retry. After the last, a failed run goes on being tried at that pace. */
export const BACKOFF_MINUTES = [1, 5, 15, 30, 60];
/** How often a reply with no rows is asked for again before it is believed. */
export const EMPTY_RETRIES = 5;

export interface Timed {
  cron: string;
  timeZone: string;
}

/** Both days are included. */
export interface DayRange {
  from: string;
  to: string;
}

/** What the user sets. */
export interface ScheduleSettings {
  name: string;
  /** It runs this notebook's latest published version. */
  notebook: string;
  active: boolean;
  when: Timed | { table: string };
  /** A formula for each parameter. One that is left out takes its default. */
  parameters: Record<string, string>;
  /** The saved export to run after a success. */
  export?: string;
}

/** A due time that has been begun, and has not ended in a clean success. */
export interface ScheduleAttempt {
  due: number;
  /** Its run, while that is under way or could be resumed, and what the run was started from. */
  run?: {
    id: string;
    version: number;
    parameters: ScheduleSettings['parameters'];
    covered: string;
    changed?: DayRange;
  };
  /** How many tries have ended badly. */
  failures: number;
  /** How many replies were empty in the last try, and in how many tries running. */
  empty?: { replies: number; tries: number };
  trouble?: Message;
  retryAt?: number;
  /** The schedules whose runs led to this one, itself last. */
  chain: string[];
}

/** Something that a run did and that the user should see. It stays until it is dismissed. */
export interface RunNotice {
  run: string;
  kind: 'changed' | 'empty' | 'recovered' | 'unsaved';
  count: number;
}

export interface Schedule extends ScheduleSettings {
  id: string;
  /** The mark: the last day that a successful run was due for. It starts as the last day that is stored. */
  covered: string;
  /** Due times up to this instant have been begun. */
  handled: number;
  /** How far a watched table's changes have been answered. */
  seen: { revision: number; sequence: number };
  /** The days of those changes that no run has yet dealt with in full. */
  changed?: DayRange;
  /** Days behind the mark that gave no rows. They stay until a run loads them, or the user gives them up. */
  owed?: DayRange[];
  lastRun?: string;
  attempt?: ScheduleAttempt;
  notices: RunNotice[];
  /** Set with a success, and cleared when the export has been written. `cause` says why it could not be. */
  exportOwed?: { cause?: Message };
}

/** Kept for each scheduled run: the mark to go back to if it is undone, and what led to it. */
export interface ScheduledRun {
  schedule: string;
  covered: string;
  chain: string[];
}

export const scheduledRunKey = (run: string): string => `scheduled/${run}`;

/** Whether its runs catch up: only then does a mark that stays behind matter. */
export function readsMark({ parameters }: Pick<ScheduleSettings, 'parameters'>): boolean {
  return Object.values(parameters).some((formula) => formula.includes(LAST_COVERED));
}

export function owedDays(owed: readonly DayRange[]): Message {
  return message('schedule.owed', {
    days: owed.map(({ from, to }) => (from === to ? from : `${from} – ${to}`)).join(', ')
  });
}
