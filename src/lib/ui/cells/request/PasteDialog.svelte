<script lang="ts">
  import { Attempt } from '../../common/attempt.svelte';
  import Dialog from '../../common/Dialog.svelte';
  import FileButton from '../../common/FileButton.svelte';
  import Notice from '../../common/Notice.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellEditor } from '../cell-view';

  let { editor, onclose }: { editor: CellEditor; onclose(): void } = $props();
  const attempt = new Attempt();
  let text = $state('');

  async function use(file: File): Promise<void> {
    if (await attempt.run(() => editor.provide(file))) onclose();
  }

  /** Pasted text is UTF-8 now, whatever its XML declaration still says. */
  const pasted = (): File => new File([text], t('request.pasted'), { type: 'text/plain;charset=utf-8' });
</script>

<Dialog title={t('request.pasteTitle')} width={680} {onclose} onsubmit={() => use(pasted())}>
  <p class="muted">{t('request.pasteLead')}</p>
  <textarea class="mono" rows="14" spellcheck="false" aria-label={t('request.pasteText')} bind:value={text}></textarea>
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    <FileButton class="button" onchoose={use}>{t('output.chooseFile')}</FileButton>
    <button class="button primary" disabled={attempt.busy || text.trim() === ''}>{t('request.pasteUse')}</button>
  {/snippet}
</Dialog>
