<!-- @component The texts of a data cell as a grid of fields, with each column's open question. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { fitsInNotebook, MAX_DATA_ROWS, MAX_DATA_VALUES } from '$lib/cells/data/limits';
  import type { DataColumn } from '$lib/cells/data/spec';
  import { reasonOf } from '$lib/core/error';
  import { freeName } from '$lib/core/free-name';
  import { SCALAR_TYPES } from '$lib/core/values/value';
  import { message, type Message } from '$lib/messages/message';
  import IconButton from '../../common/IconButton.svelte';
  import Notice from '../../common/Notice.svelte';
  import Pager from '../../common/Pager.svelte';
  import TextInput from '../../common/TextInput.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import ChoiceBox from '../extract/ChoiceBox.svelte';
  import { undoesTyping } from '../fields/undoes-typing';
  import { listOf, mapOf } from '../written';

  const PAGE = 10;

  let { cell, editor }: CellProps<'data'> = $props();
  const columns = $derived(listOf(cell.columns).map((column): Partial<DataColumn> => mapOf(column)));
  const names = $derived(columns.map(({ name = '' }) => name));
  const rows = $derived(listOf(cell.rows).map((row) => listOf(row).map((value) => String(value ?? ''))));
  const looks = new Query(() => engine.call('inspectData', editor.ref));
  let from = $state(0);
  let refusal = $state.raw<Message>();
  let body: HTMLElement;

  /** A row that was written too short is filled up. */
  const cellsOf = (row: string[]): string[] => [...row, ...names.slice(row.length).map(() => '')];

  function setValue(row: number, at: number, text: string): void {
    if (at < rows[row].length) editor.set(['rows', row, at], text);
    else editor.set(['rows', row], cellsOf(rows[row]).with(at, text));
  }

  function rename(at: number, text: string): void {
    const [was, to] = [names[at], text.trim()];
    const taken = to !== was && names.includes(to);
    refusal = taken ? message('extractForm.nameTaken', { name: to }) : to ? undefined : message('notebook.empty');
    if (refusal || to === was) return;
    const declare = (): void => void (names.includes(was) && editor.set(['columns', names.indexOf(was), 'name'], to));
    editor.rename({ from: was, to }, declare).catch((error) => (refusal = reasonOf(error)));
  }

  function reshape(edited: Partial<DataColumn>[], edit: (row: string[]) => string[]): void {
    const reshaped = rows.map((row) => edit(cellsOf(row)));
    editor.set(['columns'], edited);
    editor.set(['rows'], reshaped);
  }

  function addColumn(): void {
    reshape([...columns, { name: freeName(`column_${columns.length + 1}`, names) }], (row) => [...row, '']);
  }

  async function addRow(): Promise<void> {
    const row = rows.length;
    editor.set(['rows'], [...rows, cellsOf([])]);
    from = Math.floor(row / PAGE) * PAGE;
    await tick();
    body.querySelector<HTMLElement>('tr:last-child :is(input, textarea)')?.focus();
  }
</script>

<div class="stack">
  <div class="sideways">
    <table>
      <thead>
        <tr>
          <td></td>
          {#each columns as { type = 'text', pattern, decimalMark, currency }, at (at)}
            {const name = $derived(names[at])}
            {const reading = $derived(pattern ?? currency ?? (decimalMark && `0${decimalMark}5`))}
            <th scope="col">
              <div class="heading">
                <input
                  aria-label={t('data.columnName', { number: at + 1 })}
                  autocomplete="off"
                  spellcheck="false"
                  value={name}
                  oninput={() => (refusal = undefined)}
                  onchange={({ currentTarget }) => rename(at, currentTarget.value)}
                  onkeydown={undoesTyping(name)}
                />
                <IconButton
                  icon={X}
                  label={t('extractForm.remove', { name })}
                  disabled={columns.length === 1}
                  onclick={() => reshape(columns.toSpliced(at, 1), (row) => row.toSpliced(at, 1))}
                />
              </div>
              <div class="heading">
                <select
                  aria-label={t('data.columnType', { name })}
                  bind:value={() => type, (type) => editor.set(['columns', at], { name, type })}
                >
                  {#each SCALAR_TYPES as each (each)}<option value={each}>{t(`type.${each}`)}</option>{/each}
                </select>
                {#if reading}
                  <button
                    type="button"
                    class="button quiet small mono"
                    title={t('data.askAgain', { reading })}
                    aria-label={t('data.askAgain', { reading })}
                    onclick={() => editor.set(['columns', at], { name, type })}
                  >
                    {reading}
                  </button>
                {/if}
              </div>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody bind:this={body}>
        {#each rows.slice(from, from + PAGE) as texts, offset (from + offset)}
          {const row = $derived(from + offset)}
          <tr>
            <th scope="row" class="muted small figures">{row + 1}</th>
            {#each names as name, at (at)}
              <td>
                <TextInput
                  aria-label={t('data.value', { name, row: row + 1 })}
                  aria-invalid={looks.value?.[at]?.unreadable.includes(row) ?? false}
                  value={texts[at] ?? ''}
                  oninput={(text) => setValue(row, at, text)}
                />
              </td>
            {/each}
            <td>
              <IconButton
                icon={X}
                label={t('data.removeRow', { row: row + 1 })}
                onclick={() => editor.set(['rows', row], undefined)}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <div class="row">
    <button type="button" class="button" disabled={!fitsInNotebook(rows.length + 1, columns.length)} onclick={addRow}>
      <Plus size={15} />{t('data.addRow')}
    </button>
    <button
      type="button"
      class="button"
      disabled={!fitsInNotebook(rows.length, columns.length + 1)}
      onclick={addColumn}
    >
      <Plus size={15} />{t('data.addColumn')}
    </button>
    <Pager bind:from size={PAGE} count={rows.length} />
    <span class="muted small">{t('data.limit', { rows: MAX_DATA_ROWS, values: MAX_DATA_VALUES })}</span>
  </div>
  {#if refusal}<Notice of={refusal} />{/if}
  {#each looks.value ?? [] as { choice }, at (at)}
    {#if choice}<ChoiceBox {choice} onchoose={(key, value) => editor.set(['columns', at, key], value)} />{/if}
  {/each}
</div>

<style>
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 2px;
    font-weight: inherit;
    vertical-align: top;
  }
  th[scope='row'] {
    padding: 8px 6px 0 0;
    text-align: right;
  }
  thead th {
    padding-bottom: 6px;
  }
  .heading {
    display: flex;
    width: 176px;
    margin-bottom: 2px;
  }
  .heading :is(input, select) {
    flex: 1;
    min-width: 0;
  }
  .heading input {
    font-weight: 600;
  }
  td :global(:is(input, textarea)) {
    width: 176px;
  }
</style>
