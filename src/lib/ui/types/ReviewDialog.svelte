<!-- @component What a change of type would break, while its saving waits. -->
<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import { message } from '$lib/messages/message';
  import { t } from '../preferences.svelte';
  import ConvertedRows from './ConvertedRows.svelte';
  import type { TypeSaving } from './saving.svelte';
  import TroubleList from './TroubleList.svelte';
  import UseList from './UseList.svelte';

  let { saving }: { saving: TypeSaving } = $props();
  const onclose = (): void => (saving.review = undefined);
</script>

{#if saving.review}
  {const { blockers, cautions, conversions, followed, broken, used } = $derived(saving.review)}
  {const refused = $derived(blockers.length > 0)}
  {const harmless = $derived(cautions.length + conversions.length + broken.length + used.length === 0)}
  <Dialog title={t(refused ? 'types.refused' : 'types.review')} width={560} {onclose} onsubmit={() => saving.save()}>
    {#each blockers as each, index (index)}<Notice of={each} />{/each}
    {#each cautions as each, index (index)}<Notice tone="warn" of={each} />{/each}
    {#each conversions as conversion, index (index)}
      <Notice tone="warn" of={conversion.says}><ConvertedRows {conversion} /></Notice>
    {/each}
    {#if broken.length > 0}
      <Notice tone="warn" of={message('types.breaks')}>
        <TroubleList troubles={broken} />
      </Notice>
    {/if}
    {#each used as { attribute, uses } (attribute)}
      <Notice tone="warn" of={message('types.usedAttribute', { attribute })}><UseList {uses} /></Notice>
    {/each}
    {#if followed.length > 0 && !refused}
      <Notice tone="good" of={message('types.followed')}><UseList uses={followed} /></Notice>
    {/if}
    {#snippet actions()}
      <button type="button" class="button" onclick={onclose}>{t('types.keepEditing')}</button>
      {#if !refused}<button class={['button primary', { danger: !harmless }]}>
          {t(harmless ? 'app.save' : 'types.saveAnyway')}
        </button>{/if}
    {/snippet}
  </Dialog>
{/if}
