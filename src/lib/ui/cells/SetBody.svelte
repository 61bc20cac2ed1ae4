<script lang="ts">
  import { t } from '../preferences.svelte';
  import type { CellProps } from './cell-view';
  import SummaryBody from './SummaryBody.svelte';
  import TextBox from './TextBox.svelte';

  let { cell, preview }: CellProps<'set'> = $props();
</script>

<TextBox name={t('kind.set')} heading={cell.formula.trim()} />
<SummaryBody {preview} />
