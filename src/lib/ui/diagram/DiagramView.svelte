<!-- @component The notebook as a diagram, with its warnings and a panel for what is selected. -->
<script lang="ts">
  import { getSession } from '../cells/session/session.svelte';
  import Notice from '../common/Notice.svelte';
  import AddCell from '../notebook/AddCell.svelte';
  import { t } from '../preferences.svelte';
  import { Diagram } from './diagram.svelte';
  import DiagramCanvas from './DiagramCanvas.svelte';
  import Inspector from './Inspector.svelte';
  import { removal } from './transitions';

  const session = getSession();
  const diagram = new Diagram(session);
  const { stage, transition } = $derived(diagram);
  let canvas: DiagramCanvas;

  function remove(): void {
    diagram.removeSelected();
    canvas.focus();
  }
</script>

{#each diagram.warnings as warning, index (index)}<Notice tone="warn" of={warning} />{/each}
<div class="diagram" data-undo>
  <DiagramCanvas bind:this={canvas} {diagram} />
  <aside class="card stack" aria-label={t('diagram.selection')}>
    {#if transition}
      <p>{diagram.describe(transition)}</p>
      <div><button class="button" disabled={!removal(transition)} onclick={remove}>{t('diagram.remove')}</button></div>
    {:else if stage}
      {#key stage.id}
        <Inspector cell={stage} first={diagram.transitions[0].to === stage.id} onflow={() => diagram.arrange()} />
      {/key}
      <div class="row">
        {#each [-1, 1] as const as by (by)}
          <button class="button" disabled={!diagram.canShift(by)} onclick={() => diagram.shift(by)}>
            {t(by < 0 ? 'diagram.earlier' : 'diagram.later')}
          </button>
        {/each}
        <button class="button" onclick={remove}>{t('editor.deleteCell')}</button>
      </div>
    {:else}
      <p class="muted small">{t('diagram.help')}</p>
    {/if}
    <AddCell index={session.draft.cells.length} onadded={(id) => diagram.select(id)} />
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
  @media (max-width: 900px) {
    .diagram {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
