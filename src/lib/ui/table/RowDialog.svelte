<!-- @component A stored row in its type's form or, with no id, a new one. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Entries } from '$lib/validation/form';
  import type { Violation } from '$lib/validation/row-rules';
  import { message, type Message } from '$lib/messages/message';
  import type { RowId } from '$lib/core/types/table';
  import type { View } from '$lib/core/views/view';
  import type { Form } from '$lib/services/types/forms';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import { displayValue } from '../display';
  import { engine } from '../engine.svelte';
  import { carryEntries, sameFields } from '../forms/carry-entries';
  import TypeForm from '../forms/TypeForm.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import RowHistory from '../runs/RowHistory.svelte';
  import { getWorkspace } from '../workspace-context';

  interface Props {
    table: string;
    id?: RowId;
    /** The fields go by its names for them, as in the grid. */
    view: View;
    onclose(): void;
    ondelete?(): void;
  }

  let { table, id, view, onclose, ondelete }: Props = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let form = $state.raw<Form>();
  let [seen, entries] = $state.raw<Entries[]>([{}, {}]);
  let violations = $state.raw<Violation[]>([]);
  let historyOpen = $state(false);
  let clash = $state.raw<Message>();

  const shownForm = $derived(
    form && {
      ...form,
      fields: form.fields.map((each) => ({
        ...each,
        label: view.columns?.find(({ field }) => field === each.name)?.name ?? each.label
      }))
    }
  );
  const typed = $derived(Object.fromEntries(Object.entries(entries).filter(([name, entry]) => entry !== seen[name])));

  onMount(() => {
    void attempt.run(async () => {
      const opened = await engine.call('rowForm', workspace.id, table, id);
      [form, seen, entries] = [opened.form, opened.entries, opened.entries];
    });
  });

  async function save(): Promise<void> {
    const latest = await engine.call('rowForm', workspace.id, table, id);
    if (!sameFields(form!.fields, latest.form.fields)) return followType(latest.form, latest.entries);
    const { current, ...outcome } =
      id === undefined
        ? {
            violations: await engine.call('addRow', workspace.id, table, entries, form!.timeZone),
            current: undefined
          }
        : await engine.call('editRow', workspace.id, table, { id, seen, entries }, form!.timeZone);
    [violations, clash] = [outcome.violations, undefined];
    if (current) catchUp(current);
    else if (violations.length === 0) onclose();
  }

  /** The form takes in a change of the type, with what the user typed. What has no field left is quoted. */
  function followType(latest: Form, current: Entries): void {
    const { fields, timeZone } = form!;
    const { carried, lost } = carryEntries(typed, fields, latest.fields);
    const values = lost.map(({ name, label }) => `${words(label)}: ${typed[name]}`).join('; ');
    const cause = message('registry.typeChanged');
    clash = values ? message('registry.fieldsGone', { cause, values }) : cause;
    seen = { ...current, ...(id !== undefined && carryEntries(seen, fields, latest.fields).carried) };
    [form, entries, violations] = [{ ...latest, timeZone }, { ...seen, ...carried }, []];
  }

  /** The form takes in the other change, keeps what the user typed, and says what is different. */
  function catchUp(current: Entries): void {
    const changes = shownForm!.fields
      .filter(({ name }) => current[name] !== seen[name])
      .map((field) => {
        const values = [seen, current].map((row) =>
          displayValue(row[field.name] || '—', field, language(), pageZone())
        );
        return `${words(field.label)}: ${values.join(' → ')}`;
      });
    [seen, entries] = [current, { ...current, ...typed }];
    clash = message('registry.rowChanged', { changes: changes.join('; ') });
  }
</script>

{#if form || attempt.error}
  <Dialog
    title="{t(id === undefined ? 'table.add' : 'registry.row')} · {words(workspace.tableName(table))}"
    width={form?.designed ? 680 : 460}
    edited={Object.keys(typed).length > 0}
    {onclose}
    onsubmit={() => attempt.busy || attempt.run(save)}
  >
    {#if shownForm}<TypeForm form={shownForm} {entries} {violations} onchange={(changed) => (entries = changed)} />{/if}
    {#if clash}<Notice reveal tone="warn" of={clash} />{/if}
    {#if attempt.error}<Notice reveal of={attempt.error} />{/if}
    {#if id !== undefined}
      <details class="more" bind:open={historyOpen}>
        <summary>{t('history.title')}</summary>
        {#if historyOpen}<RowHistory {table} {id} />{/if}
      </details>
    {/if}
    {#snippet actions()}
      {#if id !== undefined && form}
        <button type="button" class="button delete" onclick={ondelete}>{t('app.delete')}</button>
      {/if}
      <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
      {#if form}<button class="button primary">{t('table.save')}</button>{/if}
    {/snippet}
  </Dialog>
{/if}
