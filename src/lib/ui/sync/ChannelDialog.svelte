<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Publication } from '$lib/services/sync/domain/access';
  import { invitationText } from '$lib/services/sync/protocol/invitation';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  let { publication, onchange, onclose }: { publication: Publication; onchange(): void; onclose(): void } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let name = $state('');
  let writable = $state(false);
  let chosen = $state<string[]>([]);
  let future = $state('');
  let token = $state<string>();
  let copied = $state(false);
  const invitation = $derived(token && invitationText({ ...publication, token }));

  async function create(): Promise<void> {
    const tables = [...new Set([...chosen, ...(writable ? future.split(/[\s,]+/).filter(Boolean) : [])])];
    await attempt.run(async () => (token = await engine.call('addChannel', workspace.id, name, { tables, writable })));
    onchange();
  }

  async function copy(): Promise<void> {
    copied = await attempt.run(() => navigator.clipboard.writeText(invitation!));
  }
</script>

<Dialog
  title={t('sync.newChannel')}
  width={520}
  edited={token ? false : undefined}
  {onclose}
  onsubmit={token ? onclose : create}
>
  {#if token}
    <Notice tone="warn" of={message('sync.tokenOnce')} />
    <Field label={t('sync.invitation')} hint={message('sync.invitationUse')}>
      {#snippet children(control)}
        <textarea
          {...control}
          class="mono"
          rows="3"
          readonly
          value={invitation}
          onfocus={({ currentTarget }) => currentTarget.select()}
          {@attach (node) => node.focus()}></textarea>
      {/snippet}
    </Field>
    <Field label={t('sync.token')}>
      {#snippet children(control)}<input {...control} class="mono" readonly value={token} />{/snippet}
    </Field>
  {:else}
    <Field label={t('app.name')} hint={message('sync.channelNameHint')}>
      {#snippet children(control)}<input {...control} maxlength="100" bind:value={name} />{/snippet}
    </Field>
    <Field label={t('sync.access')}>
      {#snippet children(control)}
        <select {...control} bind:value={writable}>
          <option value={false}>{t('sync.readOnlyAccess')}</option>
          <option value={true}>{t('sync.readWrite')}</option>
        </select>
      {/snippet}
    </Field>
    <fieldset class="stack">
      <legend class="muted small">{t('sync.tables')}</legend>
      {#each workspace.overview.value?.tables ?? [] as table (table.id)}
        <label class="check"><input type="checkbox" value={table.id} bind:group={chosen} />{words(table.name)}</label>
      {/each}
    </fieldset>
    {#if writable}
      <Field label={t('sync.futureTables')} hint={message('sync.futureTablesHint')}>
        {#snippet children(control)}<input {...control} bind:value={future} />{/snippet}
      </Field>
    {/if}
  {/if}
  {#if attempt.error}<Notice reveal of={attempt.error} />{/if}
  {#snippet actions()}
    {#if token}
      <button type="button" class="button" onclick={copy}>{t(copied ? 'sync.copied' : 'sync.copy')}</button>
      <button class="button primary">{t('sync.done')}</button>
    {:else}
      <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
      <button class="button primary" disabled={attempt.busy}>{t('sync.makeToken')}</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  fieldset {
    gap: 6px;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 6px;
    padding: 0;
    font-weight: 500;
  }
</style>
