<!-- @component What a change of type would break, while its saving waits. -->
<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import { message } from '$lib/messages/message';
  import { t } from '../preferences.svelte';
  import ConvertedRows from './ConvertedRows.svelte';
  import type { TypeSaving } from './saving.svelte';
  import UseList from './UseList.svelte';

  let { saving }: { saving: TypeSaving } = $props();
  const onclose = (): void => (saving.review = undefined);
</script>

{#if saving.review}
  {const { blockers, cautions, conversions, used } = $derived(saving.review)}
  {const refused = $derived(blockers.length > 0)}
  <Dialog title={t(refused ? 'types.refused' : 'types.review')} width={560} {onclose} onsubmit={() => saving.save()}>
    {#each blockers as each, index (index)}<Notice of={each} />{/each}
    {#each cautions as each, index (index)}<Notice tone="warn" of={each} />{/each}
    {#each conversions as conversion, index (index)}
      <Notice tone="warn" of={conversion.says}><ConvertedRows {conversion} /></Notice>
    {/each}
    {#each used as { attribute, uses } (attribute)}
      <Notice tone="warn" of={message('types.usedAttribute', { attribute })}><UseList {uses} /></Notice>
    {/each}
    {#snippet actions()}
      <button type="button" class="button" onclick={onclose}>{t('types.keepEditing')}</button>
      {#if !refused}<button class="button primary danger">{t('types.saveAnyway')}</button>{/if}
    {/snippet}
  </Dialog>
{/if}
