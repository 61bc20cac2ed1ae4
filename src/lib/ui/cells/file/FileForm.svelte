<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import EncodingField from '../extract/EncodingField.svelte';
  import CodeField from '../fields/CodeField.svelte';

  let { cell }: CellProps<'file'> = $props();
</script>

<div class="fields">
  <EncodingField />
  {#if cell.sample !== undefined}
    <CodeField path={['sample']} label={t('fileForm.sample')} hint={message('fileForm.sampleHint')} language="text" />
  {/if}
</div>
