<!-- @component A transition along the way that the layout found for it. -->
<script lang="ts">
  import { BaseEdge, EdgeLabel, type Edge, type EdgeProps } from '@xyflow/svelte';
  import { curveThrough, type Point } from './layout';
  import type { Way } from './transitions';

  type Data = { points: Point[]; at: Point; text: string; title?: string; way: Way; dropTarget: boolean };

  let { data, markerEnd, selected }: EdgeProps<Edge<Data>> = $props();
  const { points, at, text, title, way, dropTarget } = $derived(data!);
</script>

<BaseEdge path={curveThrough(points)} {markerEnd} class={[way, { chosen: selected || dropTarget }]} />
{#if text}
  <EdgeLabel x={at.x} y={at.y} selectEdgeOnClick transparent><span class={way} {title}>{text}</span></EdgeLabel>
{/if}

<style>
  span {
    display: block;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--panel);
    color: var(--muted);
    font-size: 11px;
    white-space: nowrap;
  }
  .case {
    font-family: var(--mono);
  }
  .error {
    color: var(--bad);
  }
</style>
