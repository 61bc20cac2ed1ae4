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
  import { tick } from 'svelte';
  import { excerpt, message } from '$lib/messages/message';
  import { assign } from '$lib/core/documents/yaml-edit';
  import Notice from '../common/Notice.svelte';
  import AddCell from '../notebook/AddCell.svelte';
  import { orderCells } from '../cells/session/cell-edits';
  import { getSession } from '../cells/session/session.svelte';
  import { sharing } from '../common/structural-sharing';
  import { t } from '../preferences.svelte';
  import Inspector from './Inspector.svelte';
  import { edgeNear, laidOut, type Size } from './layout';
  import { arrangement, insertion, isMovable, shift } from './ordering';
  import StageNode from './StageNode.svelte';
  import TransitionEdge from './TransitionEdge.svelte';
  import {
    connectEdit,
    END_NODE,
    exitsOf,
    removal,
    stagesOf,
    START_NODE,
    transitionsOf,
    type Edit,
    type Transition,
    type Way
  } from './transitions';
  import { hasFlow } from '$lib/cells/flow';

  const STAGE: Size = { width: 230, height: 44 };
  const LETTER_WIDTH = 6.8;
  const DROP_REACH = 70;
  const [nodeTypes, edgeTypes] = [{ stage: StageNode }, { transition: TransitionEdge }];

  const session = getSession();
  let chosenEdge = $state<string>();
  /** The transition that a dragged stage would be put on. */
  let dropEdge = $state<string>();
  let canvas: HTMLElement;
  let drawn: { stages: string[]; transitions: Transition[] } | undefined;

  // Shared with the last one, so that only a change of the graph lays it out again.
  const { stages, transitions } = $derived.by(() => {
    const { draft, look } = session;
    const graph = {
      stages: stagesOf(draft).map(({ id }) => id),
      transitions: transitionsOf(draft, (id) => (hasFlow(session.cell(id), 'loop') ? look?.cells[id]?.next : undefined))
    };
    return (drawn = sharing(drawn, graph));
  });
  const sizes = $derived.by(() => {
    const ids = [START_NODE, ...stages, ...transitions.map(({ to }) => to), END_NODE];
    return new Map(
      ids.map((id) => [
        id,
        stages.includes(id) ? STAGE : { width: id === START_NODE || id === END_NODE ? 84 : 170, height: 28 }
      ])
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
      .filter(({ to }) => to !== END_NODE && !stages.includes(to))
      .map(({ from, to }) => message('diagram.noTarget', { name: nameOf(from), id: to })),
    ...stages.flatMap((id) => {
      const cause = session.look?.cells[id]?.flowWarning;
      return cause ? message('at.field', { field: nameOf(id), cause }) : [];
    })
  ]);

  const placedNodes = (): Node[] =>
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
      draggable: isMovable(session.cell(id)),
      ariaLabel: nameOf(id)
    }));
  let nodes = $derived(placedNodes());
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
      const data = { points, at: label, text: textOf(each), title: when, way, dropTarget: id === dropEdge };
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
    return id === START_NODE ? t('diagram.start') : id === END_NODE ? t('diagram.end') : session.nameOf(id);
  }

  function textOf({ way, when }: Transition): string {
    return way === 'next' ? '' : way === 'case' && when ? excerpt(when, 34) : t(`diagram.${way}`);
  }

  function describe(each: Transition): string {
    return `${nameOf(each.from)} → ${nameOf(each.to)}${textOf(each) && ` (${textOf(each)})`}`;
  }

  function apply(edits: Edit | Edit[] = []): void {
    const all = [edits].flat();
    if (all.length === 0) return;
    chosenEdge = undefined;
    session.document.edit((yaml) => all.forEach(({ path, value }) => assign(yaml, path, value)));
    arrange();
  }

  /** The list of cells follows the transitions, in the same step of Undo as their change. */
  function arrange(): void {
    const { order, edits } = arrangement(session.draft, transitions);
    session.document.edit((yaml, draft) => {
      for (const { path, value } of edits) assign(yaml, path, value);
      orderCells(yaml, draft, order);
    });
  }

  const shifted = (by: -1 | 1): Edit[] => (stage ? shift(session.draft, transitions, stage.id, by) : []);

  function remove(): void {
    if (transition) return apply(removal(transition));
    if (!stage) return;
    session.remove(stage.id);
    session.selected = undefined;
    canvas.focus({ preventScroll: true });
  }

  /** The arrows are kept from the library, which would push the stage out of the layout. */
  function obey(event: KeyboardEvent): void {
    const { key, altKey } = event;
    if (key === 'Delete' || key === 'Backspace') remove();
    if (!key.startsWith('Arrow')) return;
    event.stopPropagation();
    if (!altKey || (key !== 'ArrowUp' && key !== 'ArrowDown')) return;
    event.preventDefault();
    // A stage that is drawn in another place loses the focus.
    canvas.focus({ preventScroll: true });
    apply(shifted(key === 'ArrowUp' ? -1 : 1));
  }

  function edgeUnder({ id, position: { x, y } }: Node): Transition | undefined {
    const near = edgeNear(layout, transitions, { x: x + STAGE.width / 2, y: y + STAGE.height / 2 }, DROP_REACH);
    return near?.from === id || near?.to === id ? undefined : near;
  }

  async function drop(node: Node): Promise<void> {
    const onto = edgeUnder(node);
    // The library has yet to store where the drag ended.
    await tick();
    [dropEdge, nodes] = [undefined, placedNodes()];
    if (onto) apply(insertion(session.draft, transitions, node.id, onto));
  }

  /** Gives nothing back, so that the edge comes from the document and not from the drag. */
  function connect({ source, sourceHandle, target }: Connection): undefined {
    apply(connectEdit(session.draft, source, sourceHandle as Way, target));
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
        <button class="button" disabled={!removal(transition)} onclick={remove}>
          {t('diagram.remove')}
        </button>
      </div>
    {:else if stage}
      {#key stage.id}<Inspector cell={stage} first={transitions[0].to === stage.id} onflow={arrange} />{/key}
      <div class="row">
        {#if isMovable(stage)}
          {#each [-1, 1] as const as by (by)}
            <button class="button" disabled={shifted(by).length === 0} onclick={() => apply(shifted(by))}>
              {t(by < 0 ? 'diagram.earlier' : 'diagram.later')}
            </button>
          {/each}
        {/if}
        <button class="button" onclick={remove}>{t('editor.deleteCell')}</button>
      </div>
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
    /* A connectEdit can be let go anywhere on its target. */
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
