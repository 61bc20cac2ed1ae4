<!-- @component Several controls for one key, under one label, with the mistake at that key. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Sentence from '../../common/Sentence.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from '../fields/field';

  let { path, label, hint, children }: FieldProps & { children: Snippet } = $props();
  const editor = getCellEditor();
  const problem = $derived(editor.problem(path));
  const remark = $derived(problem ?? hint);

  $effect(() => editor.claim(path));
</script>

<div class="field wide" role="group" aria-label={label}>
  <span class="muted small" aria-hidden="true">{label}</span>
  {@render children()}
  {#if remark}<p class={['small', problem ? 'problem' : 'muted']} aria-live="polite"><Sentence of={remark} /></p>{/if}
</div>

<style>
  .field {
    grid-template-columns: minmax(0, 1fr);
  }
  span {
    font-weight: 500;
  }
</style>
