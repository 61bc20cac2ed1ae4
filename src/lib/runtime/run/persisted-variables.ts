import { fail } from '$lib/core/error';
import { isNumeric } from '$lib/core/values/value';
import type { Plan } from '$lib/notebook/plan';
import type { KeptValues, RunRecord } from './record';

/**
 * When a variable's new value is stored. A `mark` waits until the run has ended whole, and a `counter` goes with every
 * commit. A number that grows from itself may be either: while it is `undeclared`, both of its values are stored.
 * `refresh` is the day that a run took from a table, which is remembered until a run ends whole.
 */
type Keeping = 'mark' | 'counter' | 'undeclared' | 'refresh';

/** The rules for the kept variables of a notebook, and of those that it calls. */
export class PersistedVariables {
  readonly #byKey = new Map<string, { name: string; keeping: Keeping }>();

  constructor(root: Plan) {
    const plans = new Set([root]);
    for (const plan of plans) {
      const uses = plan.compiled().flatMap(({ prepared }) => prepared.uses);
      for (const { prepared } of plan.compiled()) if (prepared.callee) plans.add(prepared.callee);
      for (const { name, key } of plan.refreshedDays) this.#byKey.set(key, { name, keeping: 'refresh' });
      for (const variable of plan.variables) {
        const { name, key, counter } = variable;
        const grows = isNumeric(variable) && uses.some(({ reads, writes }) => writes?.has(name) && reads?.has(name));
        const keeping = counter ? 'counter' : counter === undefined && grows ? 'undeclared' : 'mark';
        if (key !== undefined && (keeping !== 'mark' || !this.#byKey.has(key))) this.#byKey.set(key, { name, keeping });
      }
    }
  }

  /** Fails where an earlier run has left an undeclared number with two values. Either could be the wrong one. */
  requireSettled(stored: KeptValues): void {
    for (const [key, { name, keeping }] of this.#byKey) {
      const { reached } = stored[key] ?? {};
      if (keeping === 'undeclared' && reached !== undefined)
        fail('variable.undeclared', { name, reached: String(reached) });
    }
  }

  /** What to store of the values that a run has set. `stored` is what it started from. */
  toStore(set: KeptValues, stored: KeptValues, whole: boolean): KeptValues {
    const entries = Object.entries(set).flatMap(
      ([key, { type, value, reached = value }]): [string, KeptValues[string]][] => {
        const keeping = this.#byKey.get(key)?.keeping ?? 'mark';
        if (whole || keeping === 'counter') return [[key, { type, value }]];
        const before = stored[key]?.type === type ? stored[key].value : undefined;
        return keeping === 'mark' ? [] : [[key, { type, value: before, reached }]];
      }
    );
    return Object.fromEntries(entries);
  }

  /** The counters among these variables, and the undeclared numbers that may be counters. */
  countersIn(set: KeptValues): KeptValues {
    const counts = (key: string): boolean => ['counter', 'undeclared'].includes(this.#byKey.get(key)?.keeping ?? '');
    return Object.fromEntries(Object.entries(set).filter(([key]) => counts(key)));
  }

  /** The names of those variables that are stored only when a run ends whole. */
  marksIn(set: KeptValues): string[] {
    const rules = Object.keys(set).flatMap((key) => this.#byKey.get(key) ?? []);
    return [...new Set(rules.flatMap(({ name, keeping }) => (keeping === 'counter' ? [] : name)))];
  }
}

/** Whether a run has loaded all that it went through: it came to the end, with no failure or save passed over and no empty reply. */
export function isCompleteRun({ status, recovered, emptyReplies, skippedSave, stopAfter }: RunRecord): boolean {
  return status === 'succeeded' && !recovered && !emptyReplies && !skippedSave && stopAfter === undefined;
}
