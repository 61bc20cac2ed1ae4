import * as z from 'zod';
import { because } from '$lib/core/documents/schema';
import { recordId } from './rules/rule';

const KINDS: Record<string, 'local' | 'websocket'> = {
  local: 'local',
  websocket: 'websocket',
  erawebsocket: 'websocket'
};

export const providerSchema = z.object({
  id: recordId,
  name: z.string().trim().min(1).max(200),
  kind: z
    .string()
    .refine((kind) => Object.hasOwn(KINDS, kind.toLowerCase()), because('sync.badKind'))
    .transform((kind) => KINDS[kind.toLowerCase()]),
  serverAddress: z.string().trim().max(500).nullish(),
  domain: z.string().trim().max(253).nullish(),
  /** For a local provider, the id of another workspace of this browser. Without it, the provider is its own workspace. */
  workspace: z.string().optional(),
  token: z.string().trim().max(500).nullish(),
  enabled: z.boolean().default(true)
});

/** As it is entered or imported. The token is then stored apart, and never given back. */
export type ProviderEntry = z.output<typeof providerSchema>;
export type Provider = Omit<ProviderEntry, 'token'>;
