<script lang="ts">
  import Field from '../../common/Field.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';

  const MODES = ['seconds', 'until', 'table'] as const;
  type Mode = (typeof MODES)[number];

  let { cell, editor }: CellProps<'wait'> = $props();
  const workspace = getWorkspace();
  const tables = $derived(workspace.overview.value?.tables ?? []);
  // An emptied field removes its key, and must stay in sight.
  let before = $state<Mode>('seconds');
  const mode = $derived(MODES.find((key) => cell[key] !== undefined) ?? before);
  $effect(() => void (before = mode));

  function choose(chosen: Mode): void {
    const first = { seconds: '10', until: 'now()', table: tables[0]?.id };
    for (const key of [...MODES, 'timeout']) editor.set([key], key === chosen ? first[chosen] : undefined);
  }
</script>

<div class="fields">
  <Field label={t('wait.for')}>
    {#snippet children(control)}
      <select {...control} bind:value={() => mode, choose}>
        {#each MODES as value (value)}<option {value}>{t(`wait.mode.${value}`)}</option>{/each}
      </select>
    {/snippet}
  </Field>
  {#if mode === 'seconds'}
    <TextField path={['seconds']} label={t('wait.seconds')} />
  {:else if mode === 'until'}
    <FormulaField wide path={['until']} label={t('wait.moment')} place={{ expects: { type: 'datetime' } }} />
  {:else}
    <SelectField
      path={['table']}
      label={t('flow.table')}
      options={tables.map(({ id, name }) => ({ value: id, label: words(name) }))}
    />
    <TextField path={['timeout']} label={t('wait.limit')} placeholder={t('wait.noLimit')} />
  {/if}
</div>
