<script lang="ts">
  import { untrack } from 'svelte';
  import { fail } from '$lib/core/error';
  import { sameData } from '$lib/core/same-data';
  import type { TableType } from '$lib/services/sync/protocol/protocol';
  import type { Rule } from '$lib/services/sync/rules/rule';
  import type { LiveProvider } from '$lib/services/sync/commands';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import { openList } from '../common/open-list';
  import { engine, Query } from '../engine.svelte';
  import { showTimesIn } from '../page-zone.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { itemsFor } from './item-form';
  import ItemEditor from './ItemEditor.svelte';
  import Preview from './Preview.svelte';
  import ProviderPicker from './ProviderPicker.svelte';
  import TimingFields from './TimingFields.svelte';

  interface Props {
    stored?: Rule;
    providers: LiveProvider[];
    onchange(): void;
    onclose(): void;
  }

  let { stored, providers, onchange, onclose }: Props = $props();
  const workspace = getWorkspace();
  let rule = $state.raw<Rule>(
    untrack(() => stored) ?? {
      id: crypto.randomUUID(),
      name: '',
      sourceProvider_id: '',
      destinationProvider_id: '',
      mode: 'realtime',
      timeZone: workspace.timeZone,
      items: []
    }
  );
  const opened = untrack(() => rule);
  /** A new rule's source is filled in for it. */
  const edited = $derived(!sameData(stored ? rule : { ...rule, sourceProvider_id: '' }, opened));
  let previewed = $state.raw<Rule>();
  showTimesIn(() => rule.timeZone);
  const attempt = new Attempt();

  function change(part: Partial<Rule>): void {
    [rule, previewed, attempt.error] = [{ ...rule, ...part }, undefined, undefined];
  }

  function tablesOf(side: 'sourceProvider_id' | 'destinationProvider_id'): Query<TableType[] | undefined> {
    const ready = $derived(providers.find(({ id, state }) => id === rule[side] && state === 'connected')?.id);
    return new Query(async () => (ready ? engine.call('syncTables', workspace.id, ready) : undefined));
  }
  const [sources, destinations] = [tablesOf('sourceProvider_id'), tablesOf('destinationProvider_id')];
  const usualName = $derived(
    rule.items
      .map(({ name, source }) => name || source.className)
      .join(', ')
      .slice(0, 200)
  );

  function finished(): Rule {
    if (!rule.sourceProvider_id || !rule.destinationProvider_id) fail('sync.providerGone');
    return rule.items.length > 0 ? { ...rule, name: rule.name.trim() || usualName } : fail('sync.needsItems');
  }

  function addTable(select: HTMLSelectElement): void {
    change({ items: [...rule.items, ...itemsFor(select.value, sources.value ?? [], rule.items)] });
    select.value = '';
  }

  async function save(): Promise<void> {
    if (!(await attempt.run(() => engine.call('saveRule', workspace.id, finished())))) return;
    onchange();
    onclose();
  }
</script>

<Dialog
  title={t(stored ? 'sync.rule' : 'sync.newRule')}
  width={860}
  {onclose}
  {edited}
  onsubmit={save}
  submitButton={{ label: t('app.save'), disabled: attempt.busy }}
>
  <div class="fields">
    <ProviderPicker
      label={t('sync.source')}
      value={rule.sourceProvider_id}
      {providers}
      startsHere
      onchange={(id) => (change({ sourceProvider_id: id }), onchange())}
    />
    <ProviderPicker
      label={t('sync.destination')}
      value={rule.destinationProvider_id}
      {providers}
      onchange={(id) => (change({ destinationProvider_id: id }), onchange())}
    />
    <Field label={t('sync.ruleName')}>
      {#snippet children(control)}
        <input
          {...control}
          placeholder={usualName}
          maxlength="200"
          bind:value={() => rule.name, (name) => change({ name })}
        />
      {/snippet}
    </Field>
  </div>
  <TimingFields {rule} onchange={change} />
  {#each rule.items as item, index (index)}
    <ItemEditor
      {item}
      sources={sources.value}
      destinations={destinations.value}
      windowed={Boolean(rule.interval)}
      onchange={(next) => change({ items: rule.items.with(index, next) })}
      onremove={() => change({ items: rule.items.toSpliced(index, 1) })}
    />
  {/each}
  <div class="row">
    <select
      aria-label={t('sync.addTable')}
      value=""
      disabled={!sources.value}
      onkeydown={openList}
      onchange={({ currentTarget }) => addTable(currentTarget)}
    >
      <option value="" disabled>{t('sync.addTable')}</option>
      {#each sources.value ?? [] as { id, label } (id)}<option value={id}>{words(label)}</option>{/each}
    </select>
    {#if rule.items.length === 0}<span class="muted small">{t('sync.addTableHint')}</span>{/if}
  </div>
  {#if previewed}{#key previewed}<Preview rule={previewed} />{/key}{/if}
  {#if attempt.error}<Notice reveal of={attempt.error} />{/if}
  {#snippet actions()}
    <button type="button" class="button preview" onclick={() => attempt.run(() => (previewed = finished()))}>
      {t('sync.preview')}
    </button>
  {/snippet}
</Dialog>

<style>
  .preview {
    margin-right: auto;
  }
</style>
