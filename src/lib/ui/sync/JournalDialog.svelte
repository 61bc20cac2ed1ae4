<!-- @component The rows of a rule's item that wait or are set aside, and its conflicts. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Rule } from '$lib/services/sync/rules/rule';
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import Records from '../common/Records.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine, Query } from '../engine.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Conflicts from './Conflicts.svelte';
  import { itemTitle } from './item-title';
  import { told } from './reason';
  import { RowWords } from './row-words';

  let { rule, item, onclose }: { rule: Rule; item: number; onclose(): void } = $props();
  const { id } = getWorkspace();
  const ruleId = $derived(rule.id);
  const query = new Query(() => engine.call('ruleJournal', id, ruleId, item), { live: true });
</script>

<Dialog title="{rule.name}: {itemTitle(rule, item)}" width={860} {onclose}>
  {#if query.error}<Notice of={told(query.error)} />{:else if !query.value}<p class="muted">{t('app.loading')}</p>{/if}
  {#if query.value}
    {const { held, conflicts, logged, complete } = $derived(query.value)}
    {#if !complete}<Notice tone="warn" of={message('sync.journalPartial')} />{/if}
    {#if held.length > 0}
      <h3>{t('sync.heldRows')}</h3>
      <p class="muted small">{t('sync.heldRowsText')}</p>
      <Records
        label={t('sync.heldRows')}
        headings={[t('sync.table'), t('sync.row'), t('sync.stateColumn'), t('sync.reason')]}
      >
        {#each held as { table, type, back, key, waiting, reason }, index (index)}
          <tr>
            <td>{t(back ? 'sync.atSource' : 'sync.atDestination', { table: type?.label ?? table })}</td>
            <td class="text">{new RowWords(type, language(), pageZone()).key(key)}</td>
            <td>
              <span class={['badge', waiting ? 'warn' : 'bad']}>
                {t(waiting ? 'sync.outcome.waiting' : 'sync.outcome.setAside')}
              </span>
            </td>
            <td class="text"><Sentence of={told(reason)} /></td>
          </tr>
        {/each}
      </Records>
    {/if}
    {#if conflicts.length > 0}<Conflicts {conflicts} />{/if}
    {#if logged > conflicts.length}<p class="muted small">
        {t('sync.latestConflicts', { shown: conflicts.length, count: logged })}
      </p>{/if}
    {#if complete && held.length + conflicts.length === 0}<p class="muted">{t('sync.journalEmpty')}</p>{/if}
  {/if}
</Dialog>

<style>
  h3 {
    font-size: 14px;
  }
</style>
