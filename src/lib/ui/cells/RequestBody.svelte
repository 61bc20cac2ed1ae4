<script lang="ts">
  import { duration } from '../display';
  import { t, words } from '../preferences.svelte';
  import type { CellProps } from './cell-view';
  import TextBox from './TextBox.svelte';

  let { preview }: CellProps<'request'> = $props();
  const { sent, reply, content } = $derived(preview ?? {});
  let side = $state<'sent' | 'reply'>('reply');
</script>

{#if sent}
  <div class="row">
    <div class="segmented">
      {#each ['sent', 'reply'] as const as each (each)}
        <button aria-pressed={side === each} onclick={() => (side = each)}>{t(`output.${each}`)}</button>
      {/each}
    </div>
    <span class="muted small figures">
      {#if reply && content}
        {t('log.replied', { status: reply.status, size: content.size })} · {words(duration(reply.ms))}
      {:else}
        {t('output.noReply')}
      {/if}
    </span>
  </div>
  {#if side === 'sent'}
    {const lines = $derived([
      `${sent.method} ${sent.url}`,
      ...Object.entries(sent.headers).map((header) => header.join(': '))
    ])}
    <TextBox name={t('output.sent')} heading={lines.join('\n')} content={sent.body} />
  {:else if content?.text}
    <TextBox name={t('output.reply')} {content} />
  {/if}
{/if}
