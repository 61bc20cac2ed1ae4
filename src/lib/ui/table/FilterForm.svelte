<!-- @component Makes or changes one filter. One that cannot be read is not applied. -->
<script lang="ts">
  import type { Heading } from '$lib/table/view/dataset';
  import type { Filter } from '$lib/core/views/view';
  import type { RowSource } from '$lib/services/tables/row-source';
  import { Attempt } from '../common/attempt.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import FieldSelect from './FieldSelect.svelte';
  import FilterFields from './FilterFields.svelte';

  interface Props {
    source: RowSource;
    fields: readonly Heading[];
    filter?: Filter;
    onapply(filter: Filter): void;
  }

  let { source, fields, filter, onapply }: Props = $props();
  // svelte-ignore state_referenced_locally
  let draft = $state.raw<Filter>(filter ?? { field: fields[0]?.name ?? '' });
  const heading = $derived(fields.find(({ name }) => name === draft.field));
  const attempt = new Attempt();

  async function apply(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    if (await attempt.run(() => engine.call('viewWindow', source, { filters: [draft] }, 0, 0))) onapply(draft);
  }
</script>

<form class="stack" onsubmit={apply}>
  <FieldSelect label={t('filter.field')} {fields} value={draft.field} onchange={(field) => (draft = { field })} />
  {#key heading?.name}
    {#if heading}<FilterFields {source} {heading} bind:filter={draft} />{/if}
  {/key}
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  <button class="button primary">{t('registry.apply')}</button>
</form>

<style>
  form {
    width: min(340px, 88vw);
    padding: 8px;
  }
  button {
    justify-self: end;
  }
</style>
