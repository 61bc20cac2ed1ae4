<!-- @component A table's saved views, and the saving of the one on screen. -->
<script lang="ts">
  import { fail } from '$lib/core/error';
  import { Attempt } from '../common/attempt.svelte';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import Menu from '../common/Menu.svelte';
  import Notice from '../common/Notice.svelte';
  import { t, words } from '../preferences.svelte';
  import { WHOLE_TABLE, type OpenView } from './open-view.svelte';

  let { open }: { open: OpenView } = $props();
  const views = $derived(open.saved.value ?? []);
  const { current } = $derived(open);
  const removal = $derived(t(current?.origin === 'own' ? 'view.delete' : 'view.restore'));
  const saving = new Attempt();
  let asking = $state<'new' | 'rename' | 'remove'>();
  let name = $state('');

  function ask(what: typeof asking): void {
    [asking, name] = [what, what === 'rename' && current ? words(current.name) : ''];
  }

  async function saveNamed(): Promise<void> {
    const [id, wanted] = [asking === 'rename' ? current?.id : undefined, name.trim()];
    if (!wanted) fail('view.needsName');
    if (views.some((view) => view.id !== id && words(view.name) === wanted)) fail('view.nameTaken', { name: wanted });
    await open.save(wanted, id);
  }
</script>

<div class="row">
  <div class="segmented" role="group" aria-label={t('view.list')}>
    {#each [...views, { id: WHOLE_TABLE, name: t('view.whole') }] as { id, name } (id)}
      <button type="button" aria-pressed={id === (current?.id ?? WHOLE_TABLE)} onclick={() => open.choose(id)}>
        {words(name)}
      </button>
    {/each}
  </div>
  {#if current}
    <Menu
      label={t('view.actions')}
      items={[
        { label: t('view.saveNew'), run: () => ask('new') },
        { label: t('view.rename'), run: () => ask('rename') },
        { label: removal, danger: true, disabled: current.origin === 'shipped', run: () => ask('remove') }
      ]}
    />
  {/if}
  {#if open.changed}
    {#if current}
      <button
        type="button"
        class="button quiet small"
        onclick={() => saving.run(() => open.save(current.name, current.id))}
      >
        {t('view.update')}
      </button>
    {/if}
    <button type="button" class="button quiet small" onclick={() => ask('new')}>{t('view.saveNew')}</button>
    <button type="button" class="button quiet small" onclick={() => open.edit()}>{t('view.reset')}</button>
  {/if}
</div>
{#if saving.error}<Notice of={saving.error} />{/if}

{#if asking === 'remove'}
  <Confirm
    title={removal}
    action={removal}
    danger
    onconfirm={() => open.remove(current!)}
    onclose={() => ask(undefined)}
  >
    <p>{t('view.deleteText', { name: current?.name ?? '' })}</p>
  </Confirm>
{:else if asking}
  <Confirm title={t('view.title')} action={t('app.save')} onconfirm={saveNamed} onclose={() => ask(undefined)}>
    <Field label={t('app.name')}>
      {#snippet children(control)}<input {...control} bind:value={name} maxlength="80" autocomplete="off" />{/snippet}
    </Field>
  </Confirm>
{/if}

<style>
  .row {
    flex: none;
    gap: 2px 8px;
    min-height: 30px;
  }
  .segmented {
    flex-wrap: wrap;
  }
  .button.small {
    color: var(--accent);
  }
  @media (max-width: 520px) {
    .row {
      column-gap: 4px;
    }
    .segmented > button {
      padding-inline: 6px;
    }
  }
</style>
