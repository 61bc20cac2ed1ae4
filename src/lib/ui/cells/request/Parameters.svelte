<!-- @component A call's parameters. A new placeholder gets its line at once. `filled` are those that the cell fills itself. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import type { Parameter } from '$lib/cells/calls/keys';
  import { message } from '$lib/messages/message';
  import { freeName } from '$lib/core/free-name';
  import type { FormulaPlace } from '$lib/services/formulas/formulas';
  import IconButton from '../../common/IconButton.svelte';
  import { engine, Query } from '../../engine.svelte';
  import FormulaInput from '../../formula/FormulaInput.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import { getCellEditor } from '../cell-view';
  import KeyName from './KeyName.svelte';
  import { parameterRows, type WrittenParameter } from './parameters';
  import SecretActions from './SecretActions.svelte';

  const PLACES: Parameter['in'][] = ['query', 'path', 'header', 'body'];

  let { filled = [], place }: { filled?: readonly string[]; place?: FormulaPlace } = $props();
  const editor = getCellEditor();
  const written = $derived((editor.get(['params']) ?? {}) as Record<string, WrittenParameter>);
  const known = $derived([
    ...filled,
    ...(editor.look?.attributes.map(({ name }) => name) ?? []),
    ...(editor.get(['auth', 'kind']) === 'path' ? ['secret'] : [])
  ]);
  const templates = $derived({
    url: editor.get(['url']),
    body: editor.get(['body']),
    headers: editor.get(['headers'])
  });
  const rows = $derived(parameterRows(written, templates, known));
  const workspace = getWorkspace();
  const hasSecret = $derived(rows.some(([, { secret }]) => secret !== undefined));
  const secrets = new Query(async () => (hasSecret ? engine.call('listSecrets', workspace.id) : undefined), {
    live: true
  });
  let list: HTMLElement;

  /** A password that was typed as the value goes from the notebook when the parameter becomes a secret. */
  function move(name: string, { secret, ...parameter }: WrittenParameter, place: Parameter['in'] | 'secret'): void {
    const moved = place === 'secret' ? { in: 'body', secret: '' } : { ...parameter, in: place };
    editor.set(['params', name], place !== 'secret' && secret !== undefined ? { ...moved, value: 'null' } : moved);
  }

  async function add(): Promise<void> {
    const index = rows.length;
    editor.set(
      [
        'params',
        freeName(
          'name',
          rows.map(([name]) => name),
          String
        )
      ],
      { in: 'query', value: 'null' }
    );
    await tick();
    list.querySelectorAll<HTMLInputElement>('.parameter > input')[index]?.select();
  }

  function remove(name: string): void {
    editor.set(Object.keys(written).length > 1 ? ['params', name] : ['params'], undefined);
  }
</script>

<div class="stack" bind:this={list}>
  {#if rows.length > 0}<span class="muted small title">{t('request.parameters')}</span>{/if}
  {#each rows as [name, parameter], index (index)}
    {const change = (part: WrittenParameter): void => editor.set(['params', name], { ...parameter, ...part })}
    {const remarks = $derived(
      [parameter.type && words(message(`type.${parameter.type}`)), parameter.optional && t('request.optional')].filter(
        Boolean
      )
    )}
    <div class="parameter">
      <KeyName map="params" {name} label={t('request.parameterName', { number: index + 1 })} />
      <select
        aria-label={t('request.parameterPlace', { name })}
        bind:value={
          () => (parameter.secret === undefined ? parameter.in : 'secret'),
          (place) => move(name, parameter, place ?? 'query')
        }
      >
        {#each PLACES as place (place)}<option value={place}>{t(`request.in.${place}`)}</option>{/each}
        <option value="secret">{t('secret.inBody')}</option>
      </select>
      <div class="value stack">
        {#if parameter.secret !== undefined}
          {const names = $derived(secrets.value?.map((each) => each.name) ?? [])}
          <select
            aria-label={t('secret.ofParameter', { name })}
            bind:value={() => parameter.secret, (secret) => change({ secret })}
          >
            {#if !names.includes(parameter.secret)}<option value={parameter.secret}>
                {parameter.secret || t('app.choose')}
              </option>{/if}
            {#each names as each (each)}<option value={each}>{each}</option>{/each}
          </select>
          <SecretActions path={['params', name, 'secret']} secrets={secrets.value} />
        {:else}
          <FormulaInput
            label={t('request.parameterValue', { name })}
            value={parameter.value === undefined ? '' : String(parameter.value)}
            place={editor.place(place)}
            onchange={(value) => change({ value })}
          />
        {/if}
      </div>
      <span class="row end">
        {#if remarks.length > 0}<span class="badge">{remarks.join(', ')}</span>{/if}
        <IconButton
          icon={X}
          label={t('request.removeNamed', { name })}
          disabled={!Object.hasOwn(written, name)}
          onclick={() => remove(name)}
        />
      </span>
    </div>
  {/each}
  <div>
    <button type="button" class="button quiet small" onclick={add}>
      <Plus size={14} />{t('request.addParameter')}
    </button>
  </div>
</div>

<style>
  .stack {
    gap: 6px;
    container-type: inline-size;
  }
  .title {
    font-weight: 500;
  }
  .parameter {
    display: grid;
    grid-template-columns: 150px 190px minmax(0, 1fr) auto;
    align-items: start;
    gap: 6px;
  }
  .end {
    flex-wrap: nowrap;
    min-height: 34px;
    gap: 2px;
  }
  @container (max-width: 560px) {
    .parameter {
      grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
    }
    .value {
      grid-area: 2 / 1 / 3 / -1;
    }
  }
</style>
