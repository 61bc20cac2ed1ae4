<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { excelCsv, STANDARD_CSV } from '$lib/formats/csv';
  import type { Message } from '$lib/messages/message';
  import { reasonOf } from '$lib/model/error';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { locale, prefer, preferences, t } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';

  /** Long enough for any browser to have started the download. */
  const KEEP_URL_MS = 60_000;

  let { table }: { table: string } = $props();
  const workspace = getWorkspace();
  const excel = $derived(excelCsv(locale()));
  let busy = $state(false);
  let error = $state.raw<Message>();

  async function download(): Promise<void> {
    [busy, error] = [true, undefined];
    try {
      const file = await engine.call(
        'exportTable',
        workspace.id,
        table,
        preferences.csv === 'excel' ? excel : STANDARD_CSV
      );
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
    } catch (failure) {
      error = reasonOf(failure);
    }
    busy = false;
  }
</script>

<button class="button" disabled={busy} onclick={download}>
  <Download size={15} />{t(busy ? 'table.exporting' : 'table.export')}
</button>
<select aria-label={t('table.preset')} bind:value={() => preferences.csv, (csv) => prefer({ csv })}>
  <option value="standard">{t('table.standard')}</option>
  <option value="excel">{t('table.excel', { example: `USD${excel.separator}81${excel.decimalMark}5` })}</option>
</select>
{#if error}<Notice of={error} />{/if}
