<!-- @component A kind's form or output. YAML of the wrong shape must not take the page down. -->
<script lang="ts">
  import type { Cell } from '$lib/cells';
  import { message } from '$lib/messages/message';
  import Lazy from '../common/Lazy.svelte';
  import Notice from '../common/Notice.svelte';
  import { t } from '../preferences.svelte';
  import type { CellProps, CellView } from './cell-view';

  let { load, cell, editor }: CellProps & { load: CellView<Cell['kind']>['form'] } = $props();
</script>

{#key load}
  <svelte:boundary onerror={(error) => console.error(error)}>
    <Lazy {load} props={{ cell, editor }} />
    {#snippet failed(_, reset)}
      <Notice of={message('editor.cannotDraw')}>
        <button class="button" onclick={reset}>{t('editor.tryAgain')}</button>
      </Notice>
    {/snippet}
  </svelte:boundary>
{/key}
