<!-- @component A table whose rows become stacks of labelled values where it is narrow, so that nothing is out of sight. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Up to seven. */
    headings: string[];
    /** The index from which the columns hold numbers. */
    numbersFrom?: number;
    children: Snippet;
  }

  let { label, headings, numbersFrom = Infinity, children }: Props = $props();
  const labels = $derived(headings.map((heading, at) => `--heading-${at + 1}: ${JSON.stringify(heading)}`).join(';'));
</script>

<div role="group" aria-label={label} style={labels}>
  <table class="list">
    <thead>
      <tr>
        {#each headings as heading, at (at)}<th class={{ number: at >= numbersFrom }}>{heading}</th>{/each}
      </tr>
    </thead>
    <tbody>{@render children()}</tbody>
  </table>
</div>

<style>
  div {
    container-type: inline-size;
  }
  tbody :global {
    td.actions {
      width: 1%;
      padding-block: 0;
      white-space: nowrap;
    }
    td.text {
      min-width: 110px;
      overflow-wrap: anywhere;
    }
  }
  @container (max-width: 640px) {
    thead {
      display: none;
    }
    table.list tbody :global {
      tr {
        display: block;
        padding-block: 6px;
        border-top: 1px solid var(--line);
      }
      td {
        display: flow-root;
        width: auto;
        padding: 2px 0 2px 112px;
        border: 0;
        text-align: left;
      }
      td::before {
        float: left;
        width: 106px;
        margin-left: -112px;
        color: var(--muted);
        content: var(--heading);
      }
      td:nth-child(1) {
        --heading: var(--heading-1);
      }
      td:nth-child(2) {
        --heading: var(--heading-2);
      }
      td:nth-child(3) {
        --heading: var(--heading-3);
      }
      td:nth-child(4) {
        --heading: var(--heading-4);
      }
      td:nth-child(5) {
        --heading: var(--heading-5);
      }
      td:nth-child(6) {
        --heading: var(--heading-6);
      }
      td:nth-child(7) {
        --heading: var(--heading-7);
      }
    }
  }
</style>
