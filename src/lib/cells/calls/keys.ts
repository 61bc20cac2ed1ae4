import * as z from 'zod';
import { BODY_FORMATS } from '$lib/io/formats/template';
import { because, countBetween, fieldName, formulaSource, numberBetween, scalarText } from '$lib/core/documents/schema';
import { SCALAR_TYPES } from '$lib/core/values/value';
import { authSchema, secretName } from '$lib/io/http/auth';
import { MAX_TIMEOUT_SECONDS, METHODS } from '$lib/io/http/transport';

/** The placeholder that marks the place of an `auth` of the kind `path`. */
export const SECRET_PLACEHOLDER = 'secret';

const PARAMETER_PLACES = ['body', 'query', 'path', 'header'] as const;

const parameter = z
  .strictObject({
    in: z.enum(PARAMETER_PLACES),
    value: formulaSource.optional(),
    secret: secretName.optional(),
    type: z.enum(SCALAR_TYPES).optional(),
    optional: z.boolean().optional()
  })
  .refine(({ value, secret }) => (value === undefined) !== (secret === undefined), because('secret.orValue'));

/** No parameter can then send a request to another server than the one that the notebook shows. */
export function hasFixedOrigin(url: string): boolean {
  return /^(https?|ftp):\/\/[^/\\?#{}@\s]+([/?]|$)/i.test(url) && URL.canParse(url);
}

export const httpAddress = z
  .string()
  .refine((url) => hasFixedOrigin(url) && /^h/i.test(url), because('request.badUrl'));

/** The keys of every cell that calls a service, besides its `url`. */
export const callKeys = {
  method: z.string().toUpperCase().pipe(z.enum(METHODS)).optional(),
  soap: z.strictObject({ action: z.string().default(''), version: z.enum(['1.1', '1.2']).optional() }).optional(),
  headers: z.record(z.string(), scalarText).default({}),
  params: z.record(fieldName, parameter).default({}),
  body: z.string().optional(),
  bodyFormat: z.enum(BODY_FORMATS).optional(),
  auth: authSchema.optional(),
  timeout: numberBetween(0.001, MAX_TIMEOUT_SECONDS).default(30),
  attempts: countBetween(1, 20).default(5),
  perSecond: numberBetween(0.001, 100_000).optional(),
  repeatable: z.boolean().default(false)
};

export type CallKeys = z.output<z.ZodObject<typeof callKeys>> & { url: string };
export type Parameter = z.output<typeof parameter>;
