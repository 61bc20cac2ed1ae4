<script lang="ts">
  import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
  import { links } from '../../links';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import type { CellProps } from '../cell-view';

  let { cell, editor }: CellProps<'call'> = $props();
  const workspace = getWorkspace();
  const callee = $derived(workspace.overview.value?.notebooks.find(({ id }) => id === cell.notebook));
  const parameters = $derived(editor.look?.preview.summary?.values?.parameters);
</script>

{#if callee}
  <p class="row small">
    <a href={links.notebook(workspace.id, callee.id)}>
      {t('callee.open', { notebook: callee.name })}<ArrowUpRight size={14} />
    </a>
    {#if parameters}<span class="mono muted">{words(parameters)}</span>{/if}
  </p>
{/if}

<style>
  p {
    flex-wrap: wrap;
  }
  a {
    display: inline-flex;
    align-items: center;
    gap: 2px;
  }
</style>
