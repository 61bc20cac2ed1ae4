import type { Message } from '$lib/messages/message';
import { ruleStatuses, syncProviders, syncRules, syncTokens } from '$lib/store/repositories/sync';
import type { Provider } from './provider';
import type { Rule } from './rules/rule';
import type { StreamStatus } from './runner/stream-status';

export interface StoredRule {
  rule: Rule;
  /** The replica in which it was started, or null if it is paused. So a restored copy runs nothing until it is asked. */
  startedIn: string | null;
}

/** What is remembered of a rule's passes. */
export interface StoredStatus {
  /** The replica and rule that the streams are of. */
  of: string;
  lastSync?: number;
  streams: StreamStatus[];
  problems: { item?: number; reason: Message }[];
  /** The streams in which Verify found a fault. Their next pass sends everything. */
  faulty?: string[];
}

export const PROVIDERS = syncProviders<Provider>();
export const TOKENS = syncTokens();
export const RULES = syncRules<StoredRule>();
export const STATUSES = ruleStatuses<StoredStatus>();
