import type { Message } from '$lib/messages/message';
import { LoadbookError, reasonOf } from '$lib/model/error';
import { BY_SYNC } from '$lib/store/commit-group';
import { Writer } from '$lib/store/writer';
import { chart, type Course, type Setting } from './course';
import { heldCounts, progressOf } from './delivery';
import type { Link } from './link';
import { syncOnce } from './pass';
import { SYNC_KEYS } from './records';
import { DEFAULT_PERIOD_SECONDS } from './rule';

/** Timers drift and machines sleep, so a due time is compared with the clock at least this often. */
const LOOK_MS = 30_000;
const FIRST_BACKOFF_MS = 1000;
const REMEMBER_MS = 1000;

/** One direction of one item, as last seen. */
export interface StreamStatus {
  id: string;
  item: number;
  back: boolean;
  from: string;
  to: string;
  plan: string;
  position: number;
  rows: number;
  conflicts: number;
  waiting: number;
  setAside: number;
  heldPages: number[];
  warnings?: Message[];
  /** Changes that the sender has yet to offer. It is unknown while the sender is out of reach. */
  backlog?: number;
}

interface Memory {
  /** The replica and rule that the streams are of. */
  of: string;
  lastSync?: number;
  streams: StreamStatus[];
  problems: { item?: number; reason: Message }[];
}

export interface RuleStatus extends Omit<Memory, 'of'> {
  state: 'paused' | 'offline' | 'syncing' | 'failed' | 'idle';
  nextSync?: number;
}

export type LinkedSetting = Setting & { source: Link; destination: Link };

/** Runs one rule as its mode says, one pass at a time, until the setting's signal is aborted. */
export class RuleRunner {
  #memory: Memory;
  #passing = false;
  #changed = true;
  #counted = false;
  /** When a pass is due for a failure or for held rows, and from when those may be tried again. */
  #againAt = Infinity;
  #retryFrom = 0;
  #backoff = FIRST_BACKOFF_MS;
  #asked: (() => void)[] = [];
  #wake?: () => void;
  #unsaved = false;

  static async start(setting: LinkedSetting, paused: boolean): Promise<RuleRunner> {
    const runner = new RuleRunner(setting, paused, await setting.home.read<Memory>(SYNC_KEYS.status(setting.rule.id)));
    setting.signal.addEventListener('abort', () => runner.#wake?.());
    void runner.#loop();
    return runner;
  }

  private constructor(
    readonly setting: LinkedSetting,
    readonly paused: boolean,
    stored: Memory | undefined
  ) {
    const of = JSON.stringify([setting.home.head.replica, setting.rule]);
    this.#memory = stored?.of === of ? stored : { of, streams: [], problems: [] };
  }

  /** Tells it that either side, or the connection to it, has changed. */
  notice(): void {
    [this.#changed, this.#counted] = [true, false];
    this.#wake?.();
  }

  /** Resolves once a pass that began after the call has ended. It works while the rule is paused too. */
  async syncNow(): Promise<void> {
    const down = this.#down();
    if (down) throw new LoadbookError(down.status.statusText);
    await new Promise<void>((done) => {
      this.#asked.push(done);
      this.#wake?.();
    });
  }

  async status(): Promise<RuleStatus> {
    if (!this.#counted) await this.#count();
    const { lastSync, streams, problems } = this.#memory;
    const resting = this.paused ? 'paused' : this.#down() ? 'offline' : problems.length > 0 ? 'failed' : 'idle';
    const due = this.#dueAt();
    return {
      state: this.#passing ? 'syncing' : resting,
      lastSync,
      nextSync: this.setting.rule.mode === 'timer' && due > 0 && due < Infinity ? due : undefined,
      streams,
      problems: this.#down() ? [] : problems
    };
  }

  #down(): Link | undefined {
    return [this.setting.source, this.setting.destination].find(({ status }) => status.state !== 'connected');
  }

  #dueAt(): number {
    const { mode, period } = this.setting.rule;
    if (this.paused || mode === 'manual' || this.#down()) return Infinity;
    if (mode === 'realtime') return this.#changed ? 0 : this.#againAt;
    if (this.#memory.problems.length > 0 && this.#againAt < Infinity) return this.#againAt;
    const { lastSync = -Infinity } = this.#memory;
    // A time ahead of the clock means that the clock was put back.
    return lastSync > this.setting.home.now() ? 0 : lastSync + 1000 * (period ?? DEFAULT_PERIOD_SECONDS);
  }

  async #loop(): Promise<void> {
    const { home, signal } = this.setting;
    while (!signal.aborted) {
      const wait = this.#dueAt() - home.now();
      if (wait <= 0 || this.#asked.length > 0) await this.#pass();
      else {
        let timer: ReturnType<typeof setTimeout> | undefined;
        await new Promise<void>((woken) => (timer = setTimeout((this.#wake = woken), Math.min(wait, LOOK_MS))));
        clearTimeout(timer);
      }
    }
    for (const done of this.#asked) done();
  }

  async #pass(): Promise<void> {
    const { home, rule } = this.setting;
    const [asked, began] = [this.#asked.splice(0), home.now()];
    const retry = asked.length > 0 || rule.mode !== 'realtime' || began >= this.#retryFrom;
    [this.#passing, this.#changed] = [true, false];
    try {
      const course = await syncOnce(this.setting, { retry, onProgress: (each) => this.#note(each) });
      this.#memory.problems = [...course.problems].map(([item, reason]) => ({ item, reason }));
    } catch (error) {
      this.#memory.problems = [{ reason: reasonOf(error) }];
    }
    const now = home.now();
    const held = this.#memory.streams.some(({ heldPages }) => heldPages.length > 0);
    // Trying many held rows after every edit would starve the edits.
    if (retry) this.#retryFrom = held ? now + 2 * (now - began) : 0;
    if (this.#memory.problems.length > 0) {
      this.#againAt = now + this.#backoff;
      this.#backoff = Math.min(2 * this.#backoff, 2 * LOOK_MS);
    } else {
      this.#againAt = !held ? Infinity : retry ? now + LOOK_MS : this.#retryFrom;
      [this.#backoff, this.#memory.lastSync] = [FIRST_BACKOFF_MS, now];
    }
    this.#passing = false;
    if (!this.#unsaved) setTimeout(() => void this.#remember(), rule.mode === 'realtime' ? REMEMBER_MS : 0);
    this.#unsaved = true;
    for (const done of asked) done();
  }

  #note({ streams }: Course): void {
    this.#counted = false;
    this.#memory.streams = streams.map((stream) => {
      const { id, item, back, from, to, plan, warnings } = stream;
      const { rows = 0, logged: conflicts = 0, held = {} } = to.cursor ?? {};
      const place = { id, item, back, from: from.type.id, to: to.type.id, plan, position: progressOf(stream).position };
      return {
        ...place,
        warnings,
        rows,
        conflicts,
        ...heldCounts(to.cursor),
        heldPages: Object.keys(held).map(Number)
      };
    });
  }

  async #count(): Promise<void> {
    const { source, destination } = this.setting;
    if (this.#memory.streams.length === 0 && !this.#passing && !this.#down()) {
      const course = await chart(this.setting).catch(() => undefined);
      if (course && this.#memory.streams.length === 0) this.#note(course);
    }
    this.#counted = true;
    const count = async (stream: StreamStatus): Promise<void> => {
      const asked = { table: stream.from, columns: [], filter: null, timeZone: 'UTC', limit: 0, except: stream.plan };
      const reply = (stream.back ? destination : source).call('changes', { ...asked, after: stream.position });
      stream.backlog = (await reply.catch(() => undefined))?.remaining;
    };
    await Promise.all(this.#memory.streams.map(count));
  }

  /** What is stored here is only for show and for the timer. Cursors are with the rows. */
  async #remember(): Promise<void> {
    const { home, rule, signal } = this.setting;
    this.#unsaved = false;
    if (signal.aborted) return;
    await new Writer(home, BY_SYNC)
      .once((group) => signal.aborted || group.put(SYNC_KEYS.status(rule.id), this.#memory))
      .catch((error) => (this.#memory.problems = [{ reason: reasonOf(error) }]));
  }
}
