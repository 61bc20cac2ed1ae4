<script lang="ts">
  import type { CellPreview } from '$lib/services/editor/cell-preview';
  import { t } from '../../preferences.svelte';
  import TextBox from '../TextBox.svelte';

  let { sent }: { sent: NonNullable<CellPreview['sent']> } = $props();
  const lines = $derived([
    `${sent.method} ${sent.url}`,
    ...Object.entries(sent.headers).map((header) => header.join(': '))
  ]);
</script>

<TextBox name={t('output.sent')} heading={lines.join('\n')} content={sent.body} />
