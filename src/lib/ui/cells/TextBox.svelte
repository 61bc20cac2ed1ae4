<script lang="ts">
  import type { TextPreview } from '$lib/services/editor/cell-preview';
  import { indentXml } from '../display';
  import { t } from '../preferences.svelte';

  let {
    name,
    heading = '',
    content
  }: { name: string; heading?: string; content?: Pick<TextPreview, 'text' | 'cut'> } = $props();
  const text = $derived([heading, indentXml(content?.text ?? '')].filter(Boolean).join('\n\n'));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre role="region" aria-label={name} tabindex="0">{text}</pre>
{#if content?.cut}<p class="muted small">{t('output.cut')}</p>{/if}

<style>
  pre {
    max-height: 222px;
    padding: 8px 12px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--panel);
  }
</style>
