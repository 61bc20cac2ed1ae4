<script lang="ts">
  import { message } from '$lib/messages/message';
  import { namesakes, type Shaping } from '$lib/services/sync/rules/item';
  import type { WireField } from '$lib/services/sync/protocol/protocol';
  import Sentence from '../common/Sentence.svelte';
  import { t, words } from '../preferences.svelte';
  import { fillerOf, unpairedFields, withFiller } from './item-form';
  import ValuePicker from './ValuePicker.svelte';

  interface Props {
    shaping: Shaping;
    /** The destination's fields, and the source's. */
    targets: WireField[];
    fields: WireField[];
    onchange(change: Partial<Shaping>): void;
  }

  let { shaping, targets, fields, onchange }: Props = $props();
  const names = $derived([...new Set([...targets.map(({ name }) => name), ...Object.keys(shaping.values)])]);
  const idsIn = (list: WireField[]): string[] => list.map(({ name }) => name);
  const copied = $derived(namesakes(shaping, idsIn(fields), idsIn(targets)));
  const unknown = $derived(
    [...new Set(shaping.ignored)].filter(
      (name) => name !== 'id' && !names.includes(name) && !fields.some((field) => field.name === name)
    )
  );
  const forget = (name: string): void => onchange({ ignored: shaping.ignored.filter((other) => other !== name) });
  const unpaired = $derived(unpairedFields(shaping, fields, targets));
  const ignore = (name: string): void => onchange({ ignored: [...shaping.ignored, name] });
</script>

<table class="list" aria-label={t('sync.fields')}>
  <thead><tr><th>{t('sync.destinationField')}</th><th>{t('sync.filledFrom')}</th></tr></thead>
  <tbody>
    {#each names as name (name)}
      {const target = $derived(targets.find((each) => each.name === name))}
      {const label = $derived(target ? words(target.label) : name)}
      <tr>
        <th scope="row">
          {label}
          {#if label !== name}<span class="mono">{name}</span>{/if}
        </th>
        <td>
          <div class="row">
            <ValuePicker
              {label}
              value={fillerOf(shaping, name, copied)}
              {fields}
              like={target}
              mapping
              onchange={(next) => onchange(withFiller(shaping, name, next))}
            />
          </div>
        </td>
      </tr>
    {/each}
    {#each unknown as name (name)}
      <tr>
        <th scope="row">{name}</th>
        <td><button type="button" class="button" onclick={() => forget(name)}>{t('sync.forgetIgnored')}</button></td>
      </tr>
    {/each}
  </tbody>
</table>
{#if unpaired.length > 0}
  <fieldset class="stack">
    <legend class="muted small">{t('sync.unpaired')}</legend>
    {#each unpaired as { name, label } (name)}
      <label class="check">
        <input
          type="checkbox"
          bind:checked={() => shaping.ignored.includes(name), (on) => (on ? ignore : forget)(name)}
        />
        {t('sync.onPurpose', { label: words(label) })}
      </label>
    {/each}
  </fieldset>
{/if}
<p class="muted small">
  <Sentence of={message('sync.mappingHint', { fields: fields.map(({ name }) => `[${name}]`).join(' ') })} />
</p>

<style>
  fieldset {
    margin: 0;
    padding: 0;
    border: 0;
  }

  table {
    table-layout: fixed;
  }
  th:first-child {
    width: 30%;
    overflow-wrap: anywhere;
  }
  table.list :is(th, td) {
    padding: 4px 8px 4px 0;
  }
  table.list tbody th {
    color: var(--text);
    font-size: 13px;
    font-weight: 400;
  }
  .button {
    padding-block: 4px;
    white-space: normal;
  }
  .mono {
    color: var(--muted);
  }
</style>
