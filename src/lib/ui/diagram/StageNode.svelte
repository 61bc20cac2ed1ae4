<!-- @component A stage, a gateway, the start or the end, with a handle for each way that can leave it. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { Handle, Position, type NodeProps } from '@xyflow/svelte';
  import { cellState } from '../cells/cell-state';
  import { CELL_VIEWS } from '../cells/views';
  import { getSession } from '../cells/session/session.svelte';
  import { t, words } from '../preferences.svelte';
  import StatusIcon from '../runs/StatusIcon.svelte';
  import { END_NODE, exitsOf, START_NODE } from './transitions';
  import { hasFlow } from '$lib/cells/flow';

  let { id, selected }: NodeProps = $props();
  const session = getSession();
  const cell = $derived(session.cell(id));
  const look = $derived(session.look?.cells[id]);
  const totals = $derived(session.run?.record.cells[id]);
  const { status, paused } = $derived(cellState(id, look, session.run, session.launcher.asking));
  const counts = $derived.by(() => {
    if (!totals?.times) return [];
    const rows = totals.saved
      ? t('diagram.saved', { ...totals.saved })
      : totals.rowsOut > 0 && t('log.rows', { count: totals.rowsOut });
    return [`×${words(totals.times)}`, rows].filter(Boolean);
  });
</script>

{#if cell}
  {const Icon = $derived(CELL_VIEWS[cell.kind].icon)}
  <div
    class={[
      'stage',
      status,
      { selected, paused, gateway: hasFlow(cell, 'branch'), disabled: cell.disabled, flagged: look?.flowWarning }
    ]}
    title={look?.flowWarning && words(look.flowWarning)}
  >
    <span class="kind"><Icon size={15} /></span>
    <span class="words">
      <strong>{session.nameOf(id)}</strong>
      <span class="muted figures">
        {counts.join(' · ') || t(cell.disabled ? 'editor.disabled' : `kind.${cell.kind}`)}
      </span>
    </span>
    {#if look?.flowWarning}<TriangleAlert size={16} color="var(--warn)" />{:else if status}<StatusIcon {status} />{/if}
  </div>
{:else}
  <div class={['terminal', { missing: id !== START_NODE && id !== END_NODE }]}>
    {id === START_NODE ? t('diagram.start') : id === END_NODE ? t('diagram.end') : t('diagram.missing', { id })}
  </div>
{/if}
{#each exitsOf(id, cell) as { way, side } (way)}
  <Handle type="source" id={way} position={side as Position} class={way} title={t(`diagram.drag.${way}`)} />
{/each}
{#if id !== START_NODE}<Handle
    type="target"
    position={Position.Top}
    class="entry"
    isConnectableStart={false}
    isConnectable={!!cell || id === END_NODE}
  />{/if}

<style>
  .stage,
  .terminal {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 100%;
    padding: 0 10px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--page);
    color: var(--text);
    font-size: 12.5px;
  }
  .terminal {
    justify-content: center;
    overflow: hidden;
    border-radius: 20px;
    background: var(--hover);
    font-weight: 550;
    white-space: nowrap;
  }
  .gateway {
    border-radius: 24px;
  }
  .disabled,
  .missing {
    border-style: dashed;
  }
  .flagged,
  .paused {
    border-color: var(--warn);
  }
  .failed,
  .missing {
    border-color: var(--bad);
  }
  .running,
  .paused {
    background: var(--accent-soft);
  }
  .selected {
    border-color: var(--accent);
    box-shadow: 0 0 0 2px var(--accent-soft);
  }
  .kind {
    display: flex;
    color: var(--accent);
  }
  .words {
    display: grid;
    flex: 1;
    line-height: 1.3;
  }
  .words > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  strong {
    font-weight: 600;
  }
  .words .muted {
    font-size: 11px;
  }
</style>
