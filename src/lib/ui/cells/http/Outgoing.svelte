<!-- @component What a cell would send in a run, with its first request where it makes any. -->
<script lang="ts">
  import Sentence from '../../common/Sentence.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellEditor } from '../cell-view';
  import SentCall from '../request/SentCall.svelte';

  let { editor }: { editor: CellEditor } = $props();
  const { sent, summary } = $derived(editor.look?.preview ?? {});
</script>

{#if summary}<p class="muted small"><span class="badge">{t('http.ifRun')}</span> <Sentence of={summary} /></p>{/if}
{#if sent}
  <details class="more">
    <summary>{t('http.firstRequest')}</summary>
    <SentCall {sent} />
  </details>
{/if}
