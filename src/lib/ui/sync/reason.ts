import type { Message, Wording } from '$lib/messages/message';
import { words } from '../preferences.svelte';

/** A reason may come from a peer of another version, whose codes or values this one cannot word. */
export function told(reason: Message): Wording {
  try {
    return words(reason);
  } catch {
    return `${words({ code: 'sync.badMessage' })} (${reason.code})`;
  }
}
