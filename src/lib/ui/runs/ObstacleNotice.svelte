<!-- @component Why edits cannot take effect in the paused run, with the way to make them count. -->
<script lang="ts">
  import type { Obstacle } from '$lib/services/runs/live-run';
  import Notice from '../common/Notice.svelte';
  import { t, words } from '../preferences.svelte';
  import type { Launcher } from './launcher.svelte';

  let { obstacle, launcher }: { obstacle: Obstacle; launcher: Launcher } = $props();
  const { cause, restart } = $derived(obstacle);
</script>

<Notice tone="warn" of={cause}>
  {#if restart}
    {#if !restart.inPlace}<p class="muted small">{t('pause.startAgainText')}</p>{/if}
    <button type="button" class="button small" onclick={() => launcher.restart(restart)}>
      {words(restart.action)}
    </button>
  {/if}
</Notice>

<style>
  .button {
    min-height: 28px;
    white-space: normal;
  }
</style>
