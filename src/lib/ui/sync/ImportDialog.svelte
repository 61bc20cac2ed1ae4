<!-- @component Reads providers and rules from JSON, shows them, and asks for any provider that is named and missing. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import { fail } from '$lib/core/error';
  import type { RulesFile } from '$lib/services/sync/rules/exchange';
  import type { SyncOverview } from '$lib/services/sync/commands';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import FileButton from '../common/FileButton.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import ProviderPicker from './ProviderPicker.svelte';

  let { overview, onchange, onclose }: { overview: SyncOverview; onchange(): void; onclose(): void } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let text = $state('');
  let found = $state.raw<RulesFile>();
  let start = $state(true);
  /** The provider chosen for each id that is missing. */
  let standIns = $state.raw(new Map<string, string>());

  const known = $derived([...(found?.providers ?? []), ...overview.providers]);
  const missing = $derived(
    new Map(
      (found?.rules ?? [])
        .flatMap(({ name, sourceProvider_id, destinationProvider_id }): [string, string][] => [
          [sourceProvider_id, t('sync.sourceOf', { name })],
          [destinationProvider_id, t('sync.destinationOf', { name })]
        ])
        .filter(([id]) => !known.some((each) => each.id === id))
    )
  );
  const actual = (id: string): string => standIns.get(id) ?? id;
  const nameOf = (id: string): string => known.find((each) => each.id === actual(id))?.name ?? '?';

  const read = (source: string | Promise<string>): Promise<boolean> =>
    attempt.run(async () => (found = await engine.call('readSyncFile', workspace.id, await source)));

  async function store({ providers, rules }: RulesFile): Promise<void> {
    if ([...missing.keys()].some((id) => !standIns.has(id))) fail('sync.providerGone');
    const placed = rules.map((rule) => ({
      ...rule,
      sourceProvider_id: actual(rule.sourceProvider_id),
      destinationProvider_id: actual(rule.destinationProvider_id)
    }));
    await engine.call('importSync', workspace.id, { providers, rules: placed }, !start);
    onchange();
    onclose();
  }
</script>

<Dialog
  title={t('sync.importTitle')}
  width={600}
  {onclose}
  onsubmit={() => (found ? attempt.run(() => store(found!)) : read(text))}
  submitButton={{ label: t(found ? 'sync.importNow' : 'sync.next'), disabled: attempt.busy }}
>
  {#if !found}
    <div class="row">
      <FileButton
        class="button"
        accept=".json,application/json"
        onchoose={(file) => read(file.slice(0, 8_000_000).text())}
      >
        {t('sync.chooseFile')}
      </FileButton>
    </div>
    <Field label={t('sync.pasteJson')} hint={message('sync.importHint')}>
      {#snippet children(control)}<textarea {...control} class="mono" rows="8" spellcheck="false" bind:value={text}
        ></textarea>{/snippet}
    </Field>
  {:else}
    <ul class="stack">
      {#each found.providers as { id, name, kind, domain, serverAddress } (id)}
        <li>
          <span class="muted">{t('sync.provider')}</span> <strong>{name}</strong>
          {#if overview.providers.some((each) => each.id === id)}<span class="badge warn">
              {t('sync.replaces')}
            </span>{/if}
          <p class="muted small">{domain} · {kind === 'local' ? t('sync.link.local') : serverAddress}</p>
        </li>
      {/each}
      {#each found.rules as { id, name, mode, items, sourceProvider_id, destinationProvider_id } (id)}
        <li>
          <span class="muted">{t('sync.rule')}</span> <strong>{name}</strong>
          {#if overview.rules.some(({ rule }) => rule.id === id)}<span class="badge warn">
              {t('sync.replaces')}
            </span>{/if}
          <p class="muted small">
            {nameOf(sourceProvider_id)}
            {items.some(({ direction }) => direction === 'duplex') ? '⇄' : '→'}
            {nameOf(destinationProvider_id)} · {t(`sync.mode.${mode}`)} · {items
              .map(({ source }) => source.className)
              .join(', ')}
          </p>
        </li>
      {/each}
    </ul>
    {#if missing.size > 0}<Notice tone="warn" of={message('sync.missingProviders')} />{/if}
    {#each missing as [id, role] (id)}
      <ProviderPicker
        label="{role} ({id})"
        value={standIns.get(id) ?? ''}
        providers={overview.providers}
        onchange={(chosen) => ((standIns = new Map([...standIns, [id, chosen]])), onchange())}
      />
    {/each}
    {#if found.rules.length > 0}<label class="check">
        <input type="checkbox" bind:checked={start} />{t('sync.startRules')}
      </label>{/if}
  {/if}
  {#if attempt.error}<Notice reveal of={attempt.error} />{/if}
</Dialog>

<style>
  ul {
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
