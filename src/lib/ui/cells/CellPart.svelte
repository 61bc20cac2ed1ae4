<!-- @component A kind's form or output, loaded when first needed. YAML of the wrong shape must not take the page down. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import Notice from '../common/Notice.svelte';
  import { t } from '../preferences.svelte';
  import type { Cell } from '$lib/engine/cells';
  import type { CellProps, CellView } from './cell-view';

  let { load, ...props }: CellProps & { load: NonNullable<CellView<Cell['kind']>['form']> } = $props();
  const loading = $derived(load());
</script>

{#await loading then { default: Part }}
  <svelte:boundary onerror={(error) => console.error(error)}>
    <Part {...props} />
    {#snippet failed(_, reset)}
      <Notice of={message('editor.cannotDraw')}>
        <button class="button" onclick={reset}>{t('editor.tryAgain')}</button>
      </Notice>
    {/snippet}
  </svelte:boundary>
{:catch}
  <Notice of={message('editor.cannotLoad')} />
{/await}
