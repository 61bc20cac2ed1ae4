import { message, type Message } from '$lib/messages/message';
import { divide } from '../values/decimal';
import type { Values } from '../values/value';

interface RateCheck {
  /** The first is the one to correct. */
  fields: string[];
  problem(values: string[]): Message | undefined;
}

const CHECKS: RateCheck[] = [
  {
    fields: ['rate', 'quoted', 'nominal'],
    problem([rate, quoted, nominal]) {
      const expected = divide(quoted, nominal);
      return rate === expected ? undefined : message('rate.notQuotient', { quoted, nominal, expected });
    }
  },
  {
    fields: ['end_date', 'start_date'],
    problem: ([end, start]) => (end < start ? message('rate.endsEarly') : undefined)
  },
  {
    fields: ['effective_date', 'start_date'],
    problem: ([effective, start]) => (effective > start ? message('rate.notYetEffective') : undefined)
  }
];

/**
 * Where a currency rate that a person typed contradicts itself. Only what involves a `touched` attribute counts.
 * These are not among the type's checks, since a load stores its source's figures, which may be rounded.
 */
export function rateContradictions(
  values: Values,
  touched: readonly string[]
): { fields: string[]; message: Message }[] {
  return CHECKS.flatMap(({ fields, problem }) => {
    const applies = fields.some((name) => touched.includes(name));
    const found = applies && problem(fields.map((name) => String(values[name])));
    return found ? { fields, message: found } : [];
  });
}
