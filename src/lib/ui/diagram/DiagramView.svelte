<!-- @component The notebook as stages and transitions. It holds nothing of its own: every change is an edit of the document. -->
<script lang="ts">
  import {
    Controls,
    MarkerType,
    type Position,
    SvelteFlow,
    type Connection,
    type Edge,
    type Node
  } from '@xyflow/svelte';
  import '@xyflow/svelte/dist/base.css';
  import { excerpt, message } from '$lib/messages/message';
  import Notice from '../common/Notice.svelte';
  import AddCell from '../notebook/AddCell.svelte';
  import { getSession } from '../notebook/session.svelte';
  import { sharing } from '../notebook/sharing';
  import { t } from '../preferences.svelte';
  import Inspector from './Inspector.svelte';
  import { laidOut, type Size } from './layout';
  import StageNode from './StageNode.svelte';
  import TransitionEdge from './TransitionEdge.svelte';
  import {
    connection,
    END,
    exitsOf,
    removal,
    stagesOf,
    START,
    transitionsOf,
    type Edit,
    type Transition,
    type Way
  } from './transitions';

  const STAGE: Size = { width: 230, height: 44 };
  const LETTER_WIDTH = 6.8;
  const [nodeTypes, edgeTypes] = [{ stage: StageNode }, { transition: TransitionEdge }];

  const session = getSession();
  let chosenEdge = $state<string>();
  let drawn: { stages: string[]; transitions: Transition[] } | undefined;

  // Shared with the last one, so that only a change of the graph lays it out again.
  const { stages, transitions } = $derived.by(() => {
    const { draft, look } = session;
    const graph = {
      stages: stagesOf(draft).map(({ id }) => id),
      transitions: transitionsOf(draft, (id) => (session.cell(id)?.kind === 'each' ? look?.cells[id]?.next : undefined))
    };
    return (drawn = sharing(drawn, graph));
  });
  const sizes = $derived.by(() => {
    const ids = [START, ...stages, ...transitions.map(({ to }) => to), END];
    return new Map(
      ids.map((id) => [id, stages.includes(id) ? STAGE : { width: id === START || id === END ? 84 : 170, height: 28 }])
    );
  });
  const layout = $derived(
    laidOut(sizes, transitions, (each) => ({
      width: textOf(each).length * LETTER_WIDTH,
      height: textOf(each) ? 16 : 0
    }))
  );
  const stage = $derived(
    chosenEdge === undefined && stages.includes(session.selected ?? '') ? session.cell(session.selected) : undefined
  );
  const transition = $derived(transitions.find(({ id }) => id === chosenEdge));
  const flags = $derived([
    ...transitions
      .filter(({ to }) => to !== END && !stages.includes(to))
      .map(({ from, to }) => message('diagram.noTarget', { name: nameOf(from), id: to })),
    ...stages.flatMap((id) => {
      const cause = session.look?.cells[id]?.flowWarning;
      return cause ? message('at.field', { field: nameOf(id), cause }) : [];
    })
  ]);

  let nodes: Node[] = $derived(
    [...sizes].map(([id, size]) => ({
      id,
      ...size,
      measured: size,
      handles: handlesOf(id, size),
      type: 'stage',
      data: {},
      position: layout.nodes.get(id)!,
      selected: id === stage?.id,
      selectable: stages.includes(id),
      ariaLabel: nameOf(id)
    }))
  );
  let edges: Edge[] = $derived(
    transitions.map((each) => {
      const { id, from, to, way, when } = each;
      const { points, label } = layout.edges.get(id)!;
      const markerEnd = {
        type: MarkerType.ArrowClosed,
        width: 18,
        height: 18,
        color: way === 'error' ? 'var(--bad)' : 'var(--muted)'
      };
      const data = { points, at: label, text: textOf(each), title: when, way };
      return {
        id,
        source: from,
        sourceHandle: way,
        target: to,
        type: 'transition',
        markerEnd,
        data,
        selected: id === chosenEdge,
        ariaLabel: describe(each)
      };
    })
  );

  /** Given and not measured, so that the edges are there as soon as the nodes are. */
  function handlesOf(id: string, { width, height }: Size): Node['handles'] {
    const places = {
      top: [width / 2, 0],
      bottom: [width / 2, height],
      left: [0, height / 2],
      right: [width, height / 2]
    };
    const at = (side: keyof typeof places) => ({ position: side as Position, x: places[side][0], y: places[side][1] });
    const exits = exitsOf(id, session.cell(id)).map(({ way, side }) => ({
      id: way,
      type: 'source' as const,
      ...at(side)
    }));
    return [{ type: 'target', ...at('top') }, ...exits];
  }

  function nameOf(id: string): string {
    return id === START ? t('diagram.start') : id === END ? t('diagram.end') : session.nameOf(id);
  }

  function textOf({ way, when }: Transition): string {
    return way === 'next' ? '' : way === 'case' && when ? excerpt(when, 34) : t(`diagram.${way}`);
  }

  function describe(each: Transition): string {
    return `${nameOf(each.from)} → ${nameOf(each.to)}${textOf(each) && ` (${textOf(each)})`}`;
  }

  function apply(edit: Edit | undefined): void {
    if (!edit) return;
    chosenEdge = undefined;
    session.set(edit.path, edit.value);
  }

  /** Gives nothing back, so that the edge comes from the document and not from the drag. */
  function connect({ source, sourceHandle, target }: Connection): undefined {
    apply(connection(session.draft, source, sourceHandle as Way, target));
  }

  function select({ nodes: [node], edges: [edge] }: { nodes: Node[]; edges: Edge[] }): void {
    chosenEdge = edge?.id;
    if (node) session.selected = node.id;
  }

  function openStage({ target }: MouseEvent): void {
    const id = (target as HTMLElement).closest<HTMLElement>('.svelte-flow__node')?.dataset.id;
    if (id && stages.includes(id) && !session.openCalled(id)) void session.open(id);
  }
</script>

{#each flags as flag, index (index)}<Notice tone="warn" of={flag} />{/each}
<div class="diagram" data-undo>
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <div
    class="canvas"
    style:height="{Math.max(360, Math.min(layout.height, 1400))}px"
    ondblclick={openStage}
    onkeydown={({ key }) => (key === 'Delete' || key === 'Backspace') && apply(transition && removal(transition))}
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
        nodesDraggable={false}
        zoomOnDoubleClick={false}
        zoomOnScroll={false}
        preventScrolling={false}
        connectionRadius={70}
        deleteKey={null}
        onbeforeconnect={connect}
        onselectionchange={select}
      >
        <Controls showLock={false} position="top-left" />
      </SvelteFlow>
    {/key}
  </div>
  <aside class="card stack" aria-label={t('diagram.selection')}>
    {#if transition}
      <p>{describe(transition)}</p>
      <div>
        <button class="button" disabled={!removal(transition)} onclick={() => apply(removal(transition))}>
          {t('diagram.remove')}
        </button>
      </div>
    {:else if stage}
      {#key stage.id}<Inspector cell={stage} first={transitions[0].to === stage.id} />{/key}
    {:else}
      <p class="muted small">{t('diagram.help')}</p>
    {/if}
    <AddCell index={session.draft.cells.length} onadded={(id) => ([session.selected, chosenEdge] = [id, undefined])} />
  </aside>
</div>

<style>
  .diagram {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 250px;
    align-items: start;
    gap: 12px;
  }
  aside {
    position: sticky;
    top: 46px;
  }
  .canvas {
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
  @media (max-width: 900px) {
    .diagram {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
