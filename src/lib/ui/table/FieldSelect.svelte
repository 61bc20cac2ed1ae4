<!-- @component One of the fields. `none` words the choice of no field, where that is allowed. -->
<script lang="ts">
  import type { Heading } from '$lib/table/view/dataset';
  import Field from '../common/Field.svelte';
  import { t, words } from '../preferences.svelte';

  interface Props {
    label: string;
    fields: readonly Pick<Heading, 'name' | 'label'>[];
    value?: string;
    none?: string;
    onchange(value: string): void;
  }

  let { label, fields, value = '', none, onchange }: Props = $props();
</script>

<Field {label}>
  {#snippet children(control)}
    <select {...control} bind:value={() => value, onchange}>
      {#if none || !value}<option value="">{none ?? t('app.choose')}</option>{/if}
      {#if value && !fields.some(({ name }) => name === value)}<option {value}>{value}</option>{/if}
      {#each fields as { name, label } (name)}<option value={name}>{words(label ?? name)}</option>{/each}
    </select>
  {/snippet}
</Field>
