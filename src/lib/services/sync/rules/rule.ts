import * as z from 'zod';
import { isTimeZone } from '$lib/core/time/calendar';
import { because } from '$lib/core/documents/schema';
import { isDay } from '$lib/core/values/spelling';
import { filterSchema, operandSchema } from './filter';

export const SYNC_MODES = ['manual', 'timer', 'realtime'] as const;
export const DEFAULT_PERIOD_SECONDS = 300;

/** Any hex string or UUID fits. */
export const recordId = z.string().regex(/^[\w.-]{1,100}$/, because('sync.badId'));

const script = z.object({ code: z.string().min(1).max(20_000), expressionKind: z.string().optional() });
const valueSource = z.union([z.string().min(1), script, operandSchema], because('sync.badValue'));

const shaping = {
  filter: filterSchema.optional(),
  values: z.record(z.string(), valueSource).nullish(),
  ignoreProperties: z.array(z.string()).nullish()
};

const side = z.object({
  className: z.string().min(1).max(200),
  /** The earlier ids of this side's renamed attributes, from the first. The other side may still use one. */
  formerly: z.record(z.string(), z.array(z.string()).min(1)).optional(),
  ...shaping
});

const item = z.object({
  name: z.string().max(200).nullish(),
  source: side,
  destination: side,
  /** Era has several words for one way. A near miss of `duplex` must not pass for one of them. */
  direction: z
    .string()
    .regex(/^(duplex|one[-_ ]?way|simplex|forward|direct|)$/i, because('sync.badDirection'))
    .nullish()
    .transform((word) => (word?.toLowerCase() === 'duplex' ? 'duplex' : 'oneway')),
  cancelDestinationChanges: z.boolean().nullish(),
  /** The source's date attribute that the rule's window applies to, in place of the time of change. */
  intervalProperty: z.string().nullish(),
  ...shaping
});

const days = z
  .tuple([z.string(), z.string()])
  .refine(([from, to]) => isDay(from) && isDay(to) && from <= to, because('sync.badInterval'));

export const ruleSchema = z.object({
  id: recordId,
  name: z.string().trim().min(1).max(200),
  sourceProvider_id: recordId,
  destinationProvider_id: recordId,
  mode: z.enum(SYNC_MODES).default('manual'),
  /** The timer's period in seconds. */
  period: z.int().min(1).max(31_622_400).nullish(),
  interval: z.union([z.enum(['hour', 'day']), days], because('sync.badInterval')).nullish(),
  /** Where the window's days begin, and what checks take for today. */
  timeZone: z.string().refine(isTimeZone, because('sync.badZone')).optional(),
  items: z.array(item).min(1).max(100)
});

export type Rule = z.output<typeof ruleSchema>;
export type RuleItem = Rule['items'][number];
export type ValueSource = z.output<typeof valueSource>;
