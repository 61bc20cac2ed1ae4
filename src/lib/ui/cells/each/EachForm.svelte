<script lang="ts">
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';

  let { cell, editor }: CellProps<'each'> = $props();
  const outline = $derived(editor.look?.loop);
  const inBody = (id: string): boolean => outline?.body.includes(id) ?? false;
  const isHandler = (id: string): boolean => outline?.handlers.includes(id) ?? false;
  const others = $derived(editor.cells.filter(({ id }) => id !== cell.id));
  const options = (cells: typeof others): { value: string; label: string }[] =>
    cells.map(({ id, name }) => ({ value: id, label: name }));
  const last = $derived(
    editor.notebook.cells.findLast(({ id, next }) => next === cell.id && inBody(id) && !isHandler(id))?.id ?? ''
  );
  const endings = $derived.by(() => {
    const first = others.findIndex(({ id }) => id === cell.body);
    return others.filter(({ id }, index) => (index >= first || inBody(id)) && !isHandler(id));
  });
  const day = { fields: [], expects: { type: 'date' } } as const;

  function repeatFor(over: string): void {
    editor.set(['days'], over === 'days' ? { from: 'today()', to: 'today()' } : undefined);
    editor.set(['input'], undefined);
  }

  /** The last cell of a turn is the one that leads back here. */
  function endAt(chosen: string): void {
    const before = last;
    editor.notebook.cells.forEach(({ id }, index) => {
      if (id === chosen || id === before)
        editor.setInNotebook(['cells', index, 'next'], id === chosen ? cell.id : undefined);
    });
  }
</script>

<div class="fields">
  <Field label={t('each.over')}>
    {#snippet children(control)}
      <select {...control} bind:value={() => (cell.days ? 'days' : 'rows'), repeatFor}>
        <option value="rows">{t('each.overRows')}</option>
        <option value="days">{t('each.overDays')}</option>
      </select>
    {/snippet}
  </Field>
  <TextField
    mono
    path={['as']}
    label={t(cell.days ? 'each.dayName' : 'each.prefix')}
    placeholder={cell.days && 'day'}
  />
  <TextField path={['parallel']} label={t('each.parallel')} placeholder="1" />
  {#if cell.days}
    <div class="wide range">
      <FormulaField path={['days', 'from']} label={t('each.from')} place={day} />
      <FormulaField path={['days', 'to']} label={t('each.to')} place={day} />
    </div>
  {/if}
</div>
<div class="fields">
  <SelectField path={['body']} label={t('each.firstCell')} options={options(others)} />
  <Field label={t('each.lastCell')}>
    {#snippet children(control)}
      <select {...control} disabled={!cell.body} bind:value={() => last, endAt}>
        <option value="">{t('each.noLastCell')}</option>
        {#each endings as { id, name } (id)}
          <option value={id}>{name}</option>
        {/each}
      </select>
    {/snippet}
  </Field>
  <SelectField
    path={['collect']}
    label={t('each.collect')}
    options={[
      { value: '', label: t('each.collectNone') },
      ...options(others.filter(({ id, columns }) => columns && inBody(id)))
    ]}
  />
</div>

<style>
  .range {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr));
    gap: inherit;
  }
</style>
