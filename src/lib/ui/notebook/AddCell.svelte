<!-- @component Offers every kind of cell, to be put at `index`. Between cells it shows only when pointed at, or on a touch screen. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { CELL_GROUPS } from '../cells/cell-view';
  import { CELL_VIEWS, kindsIn, wordingOf } from '../cells/views';
  import Popover from '../common/Popover.svelte';
  import { t } from '../preferences.svelte';
  import { getSession } from '../cells/session/session.svelte';

  interface Props {
    index: number;
    between?: boolean;
    /** By default the new cell's form is opened. */
    onadded?(id: string): void;
  }

  let { index, between = false, onadded }: Props = $props();
  const session = getSession();
</script>

<div class={{ between }}>
  <Popover label={t(between ? 'editor.insertCell' : 'editor.addCell')} class={between ? 'plus' : 'button'}>
    {#snippet trigger()}<Plus size={between ? 13 : 15} />{#if !between}{t('editor.addCell')}{/if}{/snippet}
    {#snippet children(close)}
      <div class="groups">
        {#each CELL_GROUPS as group (group)}
          <h3 class="muted">{t(`kinds.${group}`)}</h3>
          {#each kindsIn(group) as kind (kind)}
            {const Icon = CELL_VIEWS[kind].icon}
            <button
              class="choice"
              aria-label={t(wordingOf(kind).name)}
              onclick={() => {
                const [chosen, at] = [kind, index];
                close();
                session.add(chosen, at, onadded);
              }}
            >
              <Icon size={16} />
              <span>{t(wordingOf(kind).name)}<span class="muted">{t(wordingOf(kind).hint)}</span></span>
            </button>
          {/each}
        {/each}
      </div>
    {/snippet}
  </Popover>
</div>

<style>
  .between {
    position: relative;
    height: 12px;
  }
  .between :global(.plus) {
    position: absolute;
    top: -4px;
    left: calc(50% - 10px);
    z-index: 1;
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    background: var(--page);
    color: var(--accent);
    opacity: 0;
  }
  .between:is(:hover, :focus-within) :global(.plus) {
    opacity: 1;
  }
  @media (hover: none) {
    .between {
      height: 36px;
    }
    .between :global(.plus) {
      top: 4px;
      left: calc(50% - 14px);
      width: 28px;
      height: 28px;
      opacity: 1;
    }
  }
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    width: min(660px, 100vw - 24px);
  }
  h3 {
    grid-column: 1 / -1;
    padding: 8px 9px 2px;
    font-size: 12px;
    font-weight: 550;
  }
  .choice {
    align-items: start;
    font-weight: 500;
  }
  .choice > :global(svg) {
    margin-top: 2px;
    color: var(--accent);
  }
  .choice .muted {
    display: block;
    font-size: 12px;
    font-weight: 400;
    line-height: 1.35;
  }
</style>
