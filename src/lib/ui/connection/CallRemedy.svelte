<!-- @component What mends a failed call: a button that allows its origin, or a link to the Connection page. -->
<script lang="ts">
  import type { Wording } from '$lib/messages/message';
  import { Attempt } from '../common/attempt.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { connection, t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { concernsConnection, originToAllow } from './remedies';

  let { of, onallowed }: { of: Wording; onallowed?(): void } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  const origin = $derived(originToAllow(of));
  let allowed = $state<string>();

  async function allow(chosen: string): Promise<void> {
    if (!(await attempt.run(() => engine.call('changeOrigins', connection(), { allow: chosen })))) return;
    allowed = chosen;
    onallowed?.();
  }
</script>

{#if origin && origin === allowed}
  <span role="status">{t('connection.allowed', { origin })}</span>
{:else if origin}
  <button type="button" class="button small" disabled={attempt.busy} onclick={() => allow(origin)}>
    {t('connection.allow', { origin })}
  </button>
  {#if attempt.error}<span><Sentence of={attempt.error} /></span>{/if}
{:else if concernsConnection(of)}
  <a href={links.connection(workspace.id)}>{t('connection.open')}</a>
{/if}

<style>
  .button {
    min-height: 28px;
    white-space: normal;
  }
</style>
