<!-- @component Offers the names of a row's file and sheet as fields. -->
<script lang="ts">
  import { fieldNameFor } from '$lib/cells/extract/inspect/field-names';
  import { FILE_PATH } from '$lib/cells/extract/origin-fields';
  import { t } from '../../preferences.svelte';
  import { fieldOptions, without, type Fields } from './picking';

  let { paths, fields, onchange }: { paths: string[]; fields: Fields; onchange(fields: Fields): void } = $props();
  const namesAt = (path: string): string[] =>
    Object.keys(fields).filter((name) => fieldOptions(fields[name]).path === path);

  function toggle(path: string, on: boolean): void {
    const name = t(path === FILE_PATH ? 'extractForm.fileField' : 'extractForm.sheetField');
    const free = fieldNameFor({ name, steps: [] }, Object.keys(fields));
    onchange(on ? { ...fields, [free]: { path } } : without(fields, namesAt(path)));
  }
</script>

<div class="row">
  {#each paths as path (path)}
    <label class="check">
      <input type="checkbox" bind:checked={() => namesAt(path).length > 0, (on) => toggle(path, on)} />
      {t(path === FILE_PATH ? 'extractForm.addFile' : 'extractForm.addSheet')}
    </label>
  {/each}
</div>

<style>
  .row {
    gap: 4px 20px;
  }
</style>
