<script lang="ts">
  import GitFork from '@lucide/svelte/icons/git-fork';
  import Trash from '@lucide/svelte/icons/trash';
  import { beforeNavigate, goto } from '$app/navigation';
  import { message } from '$lib/messages/message';
  import Confirm from '../common/Confirm.svelte';
  import ConfirmDiscard from '../common/ConfirmDiscard.svelte';
  import Empty from '../common/Empty.svelte';
  import JobStatus from '../common/JobStatus.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Menu from '../common/Menu.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import ReviewDialog from './ReviewDialog.svelte';
  import { TypeSaving } from './saving.svelte';
  import { draftOfType, type TypeDraft } from './type-draft';
  import TypeDialog from './TypeDialog.svelte';
  import TypeEditor from './TypeEditor.svelte';
  import UseList from './UseList.svelte';

  let { id }: { id: string } = $props();
  const workspace = getWorkspace();
  const types = new Query(() => engine.call('typeEntries', workspace.id), { live: true });
  const usage = new Query(() => engine.call('typeUses', workspace.id, id));
  const entry = $derived(types.value?.find(({ type }) => type.id === id));
  let edited = $state.raw<TypeDraft>();
  let dialog = $state<'child' | 'delete'>();
  let leavingFor = $state.raw<URL>();

  const saving = new TypeSaving(
    workspace.id,
    () => edited!,
    async (saved) => {
      types.value = await engine.call('typeEntries', workspace.id);
      // What was typed during the saving stays, as an edit of the new version.
      edited =
        edited === saved ? undefined : edited && { ...draftOfType(entry!.definition), definition: edited.definition };
    }
  );

  function discard(): void {
    [edited, saving.error] = [undefined, undefined];
  }

  beforeNavigate(({ to, cancel, willUnload }) => {
    if (!edited) return;
    cancel();
    if (!willUnload) leavingFor = to?.url;
  });

  async function leave(address: string | URL): Promise<void> {
    discard();
    await goto(address);
  }

  async function remove(): Promise<void> {
    const { id: inWorkspace } = workspace;
    await engine.call('removeType', inWorkspace, id);
    await leave(links.types(inWorkspace));
  }
</script>

<svelte:head><title>{words(entry?.type.label ?? id)} · Loadbook</title></svelte:head>

<div class="page">
  <Loaded query={types}>
    {#snippet children(all)}
      {#if entry}
        {const { type, system } = $derived(entry)}
        <header class="row">
          <div>
            <a class="small" href={links.types(workspace.id)}>{t('types.title')}</a>
            <h1>
              {words(type.label)}
              {#if system}<span class="badge">{t('types.system')}</span>{/if}
            </h1>
          </div>
          {#if !type.starts}<a class="button" href={links.table(workspace.id, id)}>{t('types.openTable')}</a>{/if}
          <Menu
            label={t('types.actions')}
            items={[
              { label: t('types.newChild'), icon: GitFork, run: () => (dialog = 'child') },
              {
                label: t('types.delete'),
                icon: Trash,
                danger: true,
                disabled: system,
                run: () => (usage.refresh(), (dialog = 'delete'))
              }
            ]}
          />
        </header>
        <TypeEditor draft={edited ?? draftOfType(entry.definition)} types={all} onchange={(next) => (edited = next)} />
        <section aria-label={t('uses.title')}>
          <h2>{t('uses.title')}</h2>
          <Loaded query={usage}>{#snippet children({ uses })}<UseList {uses} />{/snippet}</Loaded>
        </section>
        <footer class={['stack', { waiting: edited }]}>
          <JobStatus job={saving} label={t('types.saving')} />
          <div class="row">
            <span class="muted small" role="status">
              {t(saving.busy ? 'types.saving' : edited ? 'types.unsaved' : 'types.saved')}
            </span>
            {#if edited}<button class="button" onclick={discard}>{t('types.discard')}</button>{/if}
            <button
              class="button primary"
              aria-disabled={!edited || saving.busy}
              onclick={() => edited && saving.save()}
            >
              {t('app.save')}
            </button>
          </div>
        </footer>
      {:else}
        <Empty title={t('types.missing', { id })} text={t('types.missingText')}>
          <a class="button" href={links.types(workspace.id)}>{t('types.title')}</a>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</div>

<ReviewDialog {saving} />
{#if dialog === 'child'}
  <TypeDialog
    parent={id}
    onsaved={(child) => goto(links.type(workspace.id, child))}
    onclose={() => (dialog = undefined)}
  />
{:else if dialog === 'delete'}
  <Confirm
    title={t('types.deleteTitle', { name: entry?.type.label ?? id })}
    action={t('app.delete')}
    danger
    onconfirm={remove}
    onclose={() => (dialog = undefined)}
  >
    {#if usage.value?.rows}<Notice tone="warn" of={message('types.deleteRows', { count: usage.value.rows })} />{/if}
    <p>{t('types.deleteText')}</p>
  </Confirm>
{/if}
{#if leavingFor}<ConfirmDiscard onconfirm={() => leave(leavingFor!)} onclose={() => (leavingFor = undefined)} />{/if}

<style>
  .page {
    max-width: 1100px;
    padding-bottom: 0;
  }
  header > div {
    flex: 1;
    min-width: 180px;
  }
  .badge {
    letter-spacing: 0;
    vertical-align: middle;
  }
  h2 {
    font-size: 14px;
    font-weight: 600;
  }
  footer {
    padding: 10px 0;
    border-top: 1px solid var(--line);
    background: var(--page);
  }
  .waiting {
    position: sticky;
    bottom: 0;
  }
  footer span {
    flex: 1;
  }
</style>
