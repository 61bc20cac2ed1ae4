<!-- @component Draws a diagram, and turns drags and keys into its edits. -->
<script lang="ts">
  import { Controls, SvelteFlow, type Connection, type Node } from '@xyflow/svelte';
  import '@xyflow/svelte/dist/base.css';
  import { tick } from 'svelte';
  import { t } from '../preferences.svelte';
  import type { Diagram } from './diagram.svelte';
  import { edgesOf, layoutOf, nodesOf, sizesOf, STAGE } from './flow-elements';
  import { edgeNear } from './layout';
  import StageNode from './StageNode.svelte';
  import TransitionEdge from './TransitionEdge.svelte';
  import type { Transition, Way } from './transitions';

  const DROP_REACH = 70;
  const [nodeTypes, edgeTypes] = [{ stage: StageNode }, { transition: TransitionEdge }];

  let { diagram }: { diagram: Diagram } = $props();
  let canvas: HTMLElement;
  let dropEdge = $state<string>();
  const sizes = $derived(sizesOf(diagram));
  const layout = $derived(layoutOf(diagram, sizes));
  let nodes = $derived(nodesOf(diagram, sizes, layout));
  let edges = $derived(edgesOf(diagram, layout, dropEdge));

  /** A stage that is removed, or drawn in another place, loses the focus. */
  export function focus(): void {
    canvas.focus({ preventScroll: true });
  }

  /** The arrows are kept from the library, which would push the stage out of the layout. */
  function obey(event: KeyboardEvent): void {
    const { key, altKey } = event;
    if (key === 'Delete' || key === 'Backspace') {
      diagram.removeSelected();
      focus();
    }
    if (!key.startsWith('Arrow')) return;
    event.stopPropagation();
    if (!altKey || (key !== 'ArrowUp' && key !== 'ArrowDown')) return;
    event.preventDefault();
    focus();
    diagram.shift(key === 'ArrowUp' ? -1 : 1);
  }

  function edgeUnder({ id, position: { x, y } }: Node): Transition | undefined {
    const near = edgeNear(layout, diagram.transitions, { x: x + STAGE.width / 2, y: y + STAGE.height / 2 }, DROP_REACH);
    return near && diagram.canMove(id, near) ? near : undefined;
  }

  async function drop(node: Node): Promise<void> {
    const onto = edgeUnder(node);
    // The library has yet to store where the drag ended.
    await tick();
    [dropEdge, nodes] = [undefined, nodesOf(diagram, sizes, layout)];
    if (onto) diagram.move(node.id, onto);
  }

  /** Gives nothing back, so that the edge comes from the document and not from the drag. */
  function connect({ source, sourceHandle, target }: Connection): undefined {
    diagram.connect(source, sourceHandle as Way, target);
  }

  function openStage({ target }: MouseEvent): void {
    const id = (target as HTMLElement).closest<HTMLElement>('.svelte-flow__node')?.dataset.id;
    if (id) diagram.open(id);
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  bind:this={canvas}
  class="canvas"
  tabindex="-1"
  style:height="{Math.max(360, Math.min(layout.height, 1400))}px"
  ondblclick={openStage}
  onkeydowncapture={obey}
>
  {#key sizes.size}
    <SvelteFlow
      bind:nodes
      bind:edges
      {nodeTypes}
      {edgeTypes}
      aria-label={t('editor.diagram')}
      ariaLabelConfig={{
        'handle.ariaLabel': t('diagram.handle'),
        'controls.zoomIn.ariaLabel': t('diagram.zoomIn'),
        'controls.zoomOut.ariaLabel': t('diagram.zoomOut'),
        'controls.fitView.ariaLabel': t('diagram.fit')
      }}
      fitView
      fitViewOptions={{ maxZoom: 1, padding: 0.04 }}
      minZoom={0.2}
      nodeDragThreshold={6}
      zoomOnDoubleClick={false}
      zoomOnScroll={false}
      preventScrolling={false}
      connectionRadius={70}
      deleteKey={null}
      onbeforeconnect={connect}
      onnodedrag={({ targetNode }) => (dropEdge = edgeUnder(targetNode!)?.id)}
      onnodedragstop={({ targetNode }) => drop(targetNode!)}
      onselectionchange={({ nodes: [node], edges: [edge] }) => diagram.select(node?.id, edge?.id)}
    >
      <Controls showLock={false} position="top-left" />
    </SvelteFlow>
  {/key}
</div>

<style>
  .canvas {
    outline: none;
    --xy-edge-stroke: var(--muted);
    --xy-edge-stroke-selected: var(--accent);
    --xy-connectionline-stroke: var(--accent);
    --xy-attribution-background-color: transparent;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
  }
  .canvas :global {
    .svelte-flow__edge-path.error {
      stroke: var(--bad);
      stroke-dasharray: 5 4;
    }
    .svelte-flow__edge-path.chosen {
      stroke-width: 2.5;
    }
    .svelte-flow__handle {
      width: 11px;
      height: 11px;
      border: 2px solid var(--accent);
      border-radius: 50%;
      background: var(--page);
      opacity: 0;
    }
    /* A connection can be let go anywhere on its target. */
    .svelte-flow__handle.entry {
      inset: 0;
      width: auto;
      height: auto;
      border-radius: var(--radius);
      background: none;
      transform: none;
    }
    .svelte-flow__handle.error {
      border-color: var(--bad);
    }
    .svelte-flow__node:is(:hover, .selected) .svelte-flow__handle:not(.entry),
    .svelte-flow__handle.connectingto {
      opacity: 1;
    }
    .svelte-flow__controls-button {
      width: 28px;
      height: 28px;
      padding: 8px;
      border-radius: 6px;
      color: var(--muted);
    }
    .svelte-flow__attribution a {
      color: var(--muted);
    }
  }
</style>
