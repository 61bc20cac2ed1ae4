<!-- @component The origins that were allowed in the app. A shared proxy has none, and then nothing is shown. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Attempt } from '../common/attempt.svelte';
  import IconButton from '../common/IconButton.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { connection, t } from '../preferences.svelte';

  let { origins, onchange }: { origins: string[]; onchange(): void } = $props();
  const attempt = new Attempt();

  async function forget(origin: string): Promise<void> {
    if (await attempt.run(() => engine.call('changeOrigins', connection(), { forget: origin }))) onchange();
  }
</script>

{#if origins.length > 0}
  <section class="stack" aria-label={t('connection.remembered')}>
    <h2>{t('connection.remembered')}</h2>
    <div>
      {#each origins as origin (origin)}
        <div class="row">
          <span class="mono">{origin}</span>
          <IconButton icon={X} label={t('connection.forget', { origin })} onclick={() => forget(origin)} />
        </div>
      {/each}
    </div>
    {#if attempt.error}<Notice of={attempt.error} />{/if}
  </section>
{/if}
