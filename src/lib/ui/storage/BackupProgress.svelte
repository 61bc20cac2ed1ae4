<script lang="ts">
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';

  const ASK_EVERY_MS = 200;

  let { label }: { label: string } = $props();
  const share = new Query(() => engine.call('backupProgress'));
  $effect(() => {
    const timer = setInterval(() => share.refresh(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  });
</script>

<p class="row">
  <span role="status">{label}</span>
  <progress value={share.value ?? 0} aria-label={label}></progress>
  <button class="button" onclick={() => engine.call('cancelBackup')}>{t('app.cancel')}</button>
</p>
