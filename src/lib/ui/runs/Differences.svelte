<!-- @component Attributes with their old and new values. -->
<script lang="ts">
  import type { Value } from '$lib/core/values/value';
  import type { Difference } from '$lib/services/undo/preview';
  import { displayValue } from '../display';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';

  let { differences }: { differences: Difference[] } = $props();
  const shown = (value: Value, { field }: Difference): string =>
    value === null ? t('history.empty') : displayValue(value, field, language(), pageZone());
</script>

<span class="differences figures">
  {#each differences as difference (difference.field.name)}
    <span>
      <span class="muted">{words(difference.field.label)}</span>
      {#if difference.from !== undefined}<del>{shown(difference.from, difference)}</del> →{/if}
      {shown(difference.to, difference)}
    </span>
  {/each}
</span>

<style>
  .differences {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
    overflow-wrap: anywhere;
  }
</style>
