<!-- @component A table's attributes, each beside the field or formula that fills it. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { unsourced } from '$lib/cells/save/unsourced';
  import type { SaveMode } from '$lib/cells/save/upsert';
  import type { ObjectType } from '$lib/core/types/object-type';
  import type { Column, Typed } from '$lib/core/values/value';
  import Sentence from '../../common/Sentence.svelte';
  import { displayType, displayValue } from '../../display';
  import { pageZone } from '../../page-zone.svelte';
  import { language, t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import { getCellEditor } from '../cell-view';
  import { mapOf } from '../written';
  import { matchedByName } from './matching';
  import SourceInput from './SourceInput.svelte';

  interface Props {
    type: ObjectType;
    key: readonly string[];
    fields: readonly Column[];
    mode: SaveMode;
  }

  let { type, key, fields, mode }: Props = $props();
  const keyOnly = $derived(mode === 'delete');
  const editor = getCellEditor();
  const workspace = getWorkspace();
  const typeText = (typed: Typed): string => words(displayType(typed, (id) => workspace.tableName(id)));
  const map = $derived(mapOf(editor.get(['map'])));
  const attributes = $derived(type.attributes.filter(({ name }) => !keyOnly || key.includes(name)));
  const lacking = $derived(unsourced(type, mode, Object.keys(map)));
  const strays = $derived(Object.keys(map).filter((name) => !type.attributes.some((each) => each.name === name)));
  const unused = $derived(fields.filter(({ name }) => !Object.values(map).includes(name)).map(({ name }) => name));

  $effect(() => {
    const claims = attributes.map(({ name }) => editor.claim(['map', name]));
    return () => claims.forEach((release) => release());
  });

  /** A reference is a row id here, which would tell the user nothing. */
  function sampleOf(source: string | undefined): string {
    const at = fields.findIndex(({ name }) => name === source);
    const row = editor.look?.input?.row;
    if (at < 0) return '';
    return row && !fields[at].to
      ? displayValue(row[at], fields[at], language(), pageZone()) || '—'
      : typeText(fields[at]);
  }
</script>

<div class="mapping" role="group" aria-label={t('saving.mapping')}>
  <div class="row top">
    <span class="muted small">{t('saving.mapping')}</span>
    <button
      type="button"
      class="button quiet"
      onclick={() => editor.set(['map'], matchedByName(type.attributes, fields, map))}
    >
      <WandSparkles size={14} />{t('saving.matchByName')}
    </button>
  </div>
  {#each attributes as attribute (attribute.name)}
    {const name = $derived(attribute.name)}
    {const source = $derived(map[name] === undefined ? undefined : String(map[name]))}
    {const inKey = $derived(key.includes(name))}
    {const needed = $derived(inKey || unsourced(type, mode, []).includes(attribute))}
    {const sample = $derived(sampleOf(source))}
    {const problem = $derived(editor.problem(['map', name]))}
    <div class="line">
      <div class="attribute">
        <span>
          {words(attribute.label)}
          {#if inKey}<KeyRound size={12} role="img" aria-label={t('saving.key')} />{/if}
        </span>
        <span class="muted">{name} · {typeText(attribute)}</span>
      </div>
      <ArrowLeft size={14} />
      <div class={{ formula: source && !sample }}>
        <SourceInput
          attribute={name}
          value={source}
          {fields}
          place={editor.place({ expects: attribute })}
          absent={t(needed ? 'saving.needed' : 'saving.keepStored')}
          invalid={problem !== undefined || (needed && source === undefined)}
          onchange={(chosen) => editor.set(['map', name], chosen)}
        />
        {#if problem && sample}<p class="small problem"><Sentence of={problem} /></p>{/if}
        {#if !inKey && lacking.includes(attribute)}<p class="small problem">{t('saving.neededForNew')}</p>{/if}
      </div>
      {#if sample}<span class="sample muted small figures">{sample}</span>{/if}
    </div>
  {/each}
  {#each strays as name (name)}
    <div class="row end">
      <span class="problem small">{t('saving.stray', { name })}</span>
      <button type="button" class="button quiet" onclick={() => editor.set(['map', name], undefined)}>
        {t('shape.remove', { name })}
      </button>
    </div>
  {/each}
  {#if unused.length > 0 && !keyOnly}
    <p class="muted small end">{t('saving.unused', { fields: unused.join(', ') })}</p>
  {/if}
</div>

<style>
  .mapping {
    container-type: inline-size;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--page);
    overflow-wrap: anywhere;
  }
  .top {
    justify-content: space-between;
    padding: 2px 4px 2px 12px;
    font-size: 13px;
    font-weight: 500;
  }
  .line,
  .end {
    padding: 5px 12px;
    border-top: 1px solid var(--line);
  }
  .line {
    display: grid;
    grid-template-columns: minmax(0, 4fr) auto minmax(0, 5fr) minmax(0, 3fr);
    align-items: start;
    gap: 10px;
  }
  .line > :global(svg) {
    margin-top: 10px;
    color: var(--muted);
  }
  .attribute {
    display: grid;
    font-size: 13px;
    line-height: 1.35;
  }
  .attribute :global(svg) {
    color: var(--accent);
  }
  .attribute > .muted {
    font-size: 11.5px;
  }
  .formula {
    grid-column: span 2;
  }
  .sample {
    overflow: hidden;
    line-height: 34px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @container (width < 460px) {
    .line {
      grid-template-columns: minmax(0, 1fr);
      gap: 4px;
    }
    .formula {
      grid-column: auto;
    }
    .sample,
    .line > :global(svg) {
      display: none;
    }
  }
</style>
