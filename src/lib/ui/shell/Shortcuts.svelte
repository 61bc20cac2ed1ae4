<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import { t } from '../preferences.svelte';
  import { keysText, type Command } from '../common/commands.svelte';

  let { commands, onclose }: { commands: Command[]; onclose(): void } = $props();
</script>

<Dialog title={t('commands.shortcuts')} width={700} {onclose}>
  <dl>
    {#each commands as { label, keys }, index (index)}
      {#if keys}<div>
          <dt>{label}</dt>
          <dd><kbd>{keysText(keys[0])}</kbd></dd>
        </div>{/if}
    {/each}
  </dl>
  <p class="muted small">{t('commands.shortcutsText')}</p>
</Dialog>

<style>
  dl {
    columns: 2 280px;
    column-gap: 32px;
    font-size: 13px;
  }
  div {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    padding: 4px 0;
    break-inside: avoid;
  }
</style>
