<!-- @component What a chart cell or a form's chart widget shows. A click on the legend picks series out. -->
<script lang="ts">
  import type { Value } from '$lib/core/values/value';
  import type { ChartSpec } from '$lib/core/types/widget';
  import type { RowSource } from '$lib/services/tables/row-source';
  import Loaded from '../common/Loaded.svelte';
  import { displayValue } from '../display';
  import { engine, engineState, Query } from '../engine.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { widgetSource } from '../table/widget-source';
  import { colourOf } from './colours';

  /** `source` is by default the stored table that `spec` names. */
  let { spec, source: given }: { spec: ChartSpec; source?: RowSource } = $props();
  const workspace = getWorkspace();
  const source = $derived(given ?? widgetSource(workspace.id, spec));
  const query = new Query(async () => {
    // A cell's input tells of its own changes. Only a stored table is asked again after each commit.
    if (source && 'table' in source) void engineState.changes;
    return source ? engine.call('chartPoints', source, $state.snapshot(spec)) : null;
  });
  const drawing = new Query(() => import('./drawing'));
  let width = $state(0);
  let picked = $state.raw<Value[]>([]);
  const series = $derived(query.value?.series ?? []);
  const chosen = $derived([...series.keys()].filter((at) => picked.includes(series[at].name)));
  const shown = $derived(chosen.length > 0 ? chosen : [...series.keys()]);

  function paint(frame: HTMLElement): void {
    const [data, mark] = [query.value, spec.mark ?? 'line'];
    if (data && drawing.value && width > 0)
      frame.replaceChildren(
        drawing.value.draw(data, { mark, shown, width, language: language(), timeZone: pageZone() })
      );
  }

  const toggle = (name: Value): Value[] =>
    (picked = picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name]);
</script>

<div class="stack" bind:clientWidth={width}>
  {#if drawing.error}<Loaded query={drawing} />{/if}
  <Loaded {query}>
    {#snippet children(data)}
      {#if !data || data.count === 0}
        {#if source}<p class="muted">{t(data ? 'chart.noPoints' : 'chart.chooseAxes')}</p>{/if}
      {:else if !query.error}
        {#if data.by}
          <div class="row small legend" role="group" aria-label={t('chart.legend')}>
            {#each series as { name }, at (name)}
              <button
                type="button"
                class={{ off: !shown.includes(at) }}
                aria-pressed={chosen.includes(at)}
                onclick={() => toggle(name)}
              >
                <i style:--colour={colourOf(at)}></i>{displayValue(name, data.by, language(), pageZone()) || '—'}
              </button>
            {/each}
          </div>
        {/if}
        <div class="frame" role="img" aria-label={t('chart.picture', { count: data.count })} {@attach paint}></div>
        {#if data.allSeries}<p class="muted small">
            {t('chart.someSeries', { shown: series.length, count: data.allSeries })}
          </p>{/if}
        {#if data.allCategories}<p class="muted small">
            {t('chart.someCategories', { count: data.allCategories })}
          </p>{/if}
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .stack {
    gap: 4px;
  }
  .frame {
    min-height: 320px;
    color: var(--muted);
  }
  .frame > :global(svg) {
    --plot-background: var(--page);
  }
  .frame :global([aria-label='tip']) {
    color: var(--text);
    stroke: var(--line-strong);
  }
  .legend {
    gap: 0 2px;
  }
  button {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    padding: 3px 7px;
    border-radius: 5px;
  }
  button:hover,
  [aria-pressed='true'] {
    background: var(--hover);
  }
  i {
    width: 10px;
    height: 10px;
    border: 2px solid var(--colour);
    border-radius: 3px;
    background: var(--colour);
  }
  .off {
    color: var(--muted);
  }
  .off i {
    background: none;
  }
</style>
