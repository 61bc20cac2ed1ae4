<!-- @component Changes the values of a waiting row, for a cause that lies in the row itself. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Column } from '$lib/model/value';
  import type { RejectedChoice } from '$lib/store/rejected';
  import type { RejectedWindow } from '$lib/worker/rejected';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { Typing } from '../forms/typing';
  import { language, t } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';

  interface Props {
    group: RejectedChoice;
    row: RejectedWindow['rows'][number];
    columns: readonly Column[];
    onclose(): void;
  }

  let { group, row, columns, onclose }: Props = $props();
  const workspace = getWorkspace();
  /** Only what was typed is sent, since a long value is shown cut short. */
  const typed = $state<Record<string, string>>({});

  function store(): Promise<void> {
    return engine.call('correctRow', workspace.id, { ...group, ids: [row.id] }, { ...typed });
  }
</script>

<Confirm title={t('rejected.correctTitle')} action={t('app.save')} onconfirm={store} {onclose}>
  {#if row.reason}<Notice tone="warn" of={row.reason} />{/if}
  <div class="fields">
    {#each columns as { name, type }, at (name)}
      {const typing = new Typing(language)}
      <Field label={name} hint={type === 'text' ? undefined : message(`type.${type}`)}>
        {#snippet children(control)}
          <input
            {...control}
            bind:value={
              () => typing.text(typed[name] ?? String(row.values[at] ?? ''), { type }),
              (text) => (typed[name] = typing.entry(text, { type }))
            }
          />
        {/snippet}
      </Field>
    {/each}
  </div>
</Confirm>
