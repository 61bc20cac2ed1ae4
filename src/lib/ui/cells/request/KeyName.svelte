<!-- @component The key of an entry in one of the cell's maps. It is renamed when the field is left, and never onto another. -->
<script lang="ts">
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import { withKeyRenamed } from '../written';

  let { map, name, label }: { map: 'params' | 'headers'; name: string; label: string } = $props();
  const editor = getCellEditor();
  const entries = $derived((editor.get([map]) ?? {}) as Record<string, unknown>);

  function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const wanted = input.value.trim();
    const taken = wanted !== name && Object.hasOwn(entries, wanted);
    input.setCustomValidity(taken ? t('request.nameTaken', { name: wanted }) : '');
    if (!input.reportValidity()) return;
    if (wanted === '') input.value = name;
    else editor.set([map], withKeyRenamed(entries, name, wanted));
  }
</script>

<input
  class="mono"
  aria-label={label}
  autocomplete="off"
  spellcheck="false"
  value={name}
  readonly={!Object.hasOwn(entries, name)}
  onchange={rename}
/>
