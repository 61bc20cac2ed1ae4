<!-- @component Changes the values of a waiting row, for a cause that lies in the row itself. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Column } from '$lib/core/values/value';
  import { inZone } from '$lib/core/time/zone-text';
  import type { RejectedChoice } from '$lib/store/repositories/rejected';
  import type { RejectedWindow } from '$lib/services/history/rejected';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import TextInput from '../common/TextInput.svelte';
  import { displayHeading } from '../display';
  import { engine, Query } from '../engine.svelte';
  import { Typing } from '../forms/typing';
  import { language, t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  interface Props {
    group: RejectedChoice;
    row: RejectedWindow['rows'][number];
    columns: readonly Column[];
    timeZone: string;
    onclose(): void;
  }

  let { group, row, columns, timeZone, onclose }: Props = $props();
  const workspace = getWorkspace();
  /** Only what was typed is sent. */
  const typed = $state<Record<string, string>>({});
  /** The list has long values cut short. */
  const whole = new Query(() => engine.call('rejectedRow', workspace.id, group, row.id));

  function store(): Promise<void> {
    return engine.call('correctRow', workspace.id, { ...group, ids: [row.id] }, { ...typed }, timeZone);
  }
</script>

<Confirm title={t('rejected.correctTitle')} action={t('app.save')} onconfirm={store} {onclose}>
  {#if row.reason}<Notice tone="warn" of={inZone(row.reason, timeZone)} />{/if}
  <Loaded query={whole}>
    {#snippet children(values)}
      <div class="fields">
        {#each columns as { name, type }, at (name)}
          {const typing = new Typing(language, () => timeZone)}
          <Field
            label={displayHeading({ name, type }, language(), timeZone)}
            hint={type === 'text' ? undefined : message(`type.${type}`)}
          >
            {#snippet children(control)}
              <TextInput
                {...control}
                lines={type === 'text'}
                value={typing.text(typed[name] ?? String(values[at] ?? ''), { type })}
                oninput={(text) => (typed[name] = typing.entry(text, { type }))}
              />
            {/snippet}
          </Field>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Confirm>
