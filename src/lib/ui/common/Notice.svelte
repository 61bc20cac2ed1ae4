<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Wording } from '$lib/messages/message';
  import Sentence from './Sentence.svelte';

  interface Props {
    tone?: 'bad' | 'warn' | 'good';
    of: Wording;
    /** Scrolls it into sight, as the answer to something that was just pressed. */
    reveal?: boolean;
    children?: Snippet;
  }

  let { tone = 'bad', of, reveal, children }: Props = $props();
  const Icon = $derived({ bad: CircleAlert, warn: TriangleAlert, good: CircleCheck }[tone]);
</script>

<div
  class="notice"
  role={tone === 'bad' ? 'alert' : 'status'}
  style:--tone="var(--{tone})"
  style:--soft="var(--{tone}-soft)"
  {@attach (node) => void (reveal && node.scrollIntoView({ block: 'nearest' }))}
>
  <Icon size={16} />
  <div>
    <p><Sentence {of} /></p>
    {@render children?.()}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: 9px;
    scroll-margin: 16px;
    padding: 9px 12px;
    border-radius: 6px;
    background: var(--soft);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .notice > :global(svg) {
    margin-top: 2px;
    color: var(--tone);
  }
  .notice > div {
    display: grid;
    justify-items: start;
    gap: 4px;
    min-width: 0;
  }
</style>
