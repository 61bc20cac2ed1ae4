<script lang="ts">
  import { message } from '$lib/messages/message';
  import { engine, Query } from '../../engine.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';

  let { cell, editor }: CellProps<'call'> = $props();
  const workspace = getWorkspace();
  const others = $derived(workspace.overview.value?.notebooks.filter(({ id }) => id !== editor.notebook.id) ?? []);
  const callee = $derived(others.find(({ id }) => id === cell.notebook)?.id);
  const parameters = new Query(
    async () => (callee ? engine.call('calleeParameters', workspace.id, callee) : undefined),
    {
      live: true
    }
  );
  // A parameter that the notebook no longer has stays in sight, so that it can be cleared.
  const unknown = $derived(
    Object.keys(cell.params ?? {}).filter((key) => parameters.value?.every(({ name }) => name !== key))
  );
</script>

<div class="fields">
  <SelectField
    path={['notebook']}
    label={t('callee.notebook')}
    hint={others.length === 0 ? message('callee.noOthers') : undefined}
    options={others.map(({ id, name }) => ({ value: id, label: words(name) }))}
    onchange={() => editor.set(['params'], undefined)}
  />
  {#each parameters.value ?? [] as { name, label, type, to, default: fallback } (name)}
    <FormulaField
      wide
      path={['params', name]}
      label={words(label)}
      placeholder={fallback}
      place={{ expects: { type, to } }}
    />
  {/each}
  {#each unknown as name (name)}<FormulaField wide path={['params', name]} label={name} />{/each}
</div>
