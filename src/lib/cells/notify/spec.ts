import * as z from 'zod';
import { mailAddress, MAX_RECIPIENTS } from '$lib/io/sinks/letter';
import { callKeys, httpAddress } from '../calls/keys';
import { cellBase, cellKind } from '../cell';
import { CHANNELS } from '../option-lists';

const { headers, params, body, auth, timeout, attempts, repeatable } = callKeys;

const schema = z.strictObject({
  ...cellBase,
  kind: z.literal('notify'),
  via: z.enum(CHANNELS).default('browser'),
  title: z.string().default('Loadbook'),
  text: z.string().min(1),
  to: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(mailAddress).max(MAX_RECIPIENTS))
    .default([]),
  url: httpAddress.optional(),
  ...{ headers, params, body, auth, timeout, attempts, repeatable }
});

/** Tells a person. In its title and text, double curly brackets hold a parameter's name or any formula. */
export const notify = cellKind({
  schema,
  effect: 'writes'
});

export type NotifyCell = z.output<typeof notify.schema>;
