<!-- @component Makes a data cell of a pasted range. It shows only when it has a question or an error. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { ReadingChoice } from '$lib/cells/extract/inspect/choices';
  import type { ClipboardTexts } from '$lib/io/formats/clipboard/read';
  import ChoiceBox from '../cells/extract/ChoiceBox.svelte';
  import { getSession } from '../cells/session/session.svelte';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';

  let { clipboard, index, onclose }: { clipboard: ClipboardTexts; index: number; onclose(): void } = $props();
  const session = getSession();
  const attempt = new Attempt();
  let choice = $state.raw<ReadingChoice>();

  function paste(header?: number): void {
    if (attempt.busy) return;
    void attempt.run(async () => {
      const pasted = await engine.call('pastedCell', clipboard, header);
      if ('choice' in pasted) return (choice = pasted.choice);
      const id = session.insert(index, { kind: 'data', ...pasted });
      onclose();
      await session.open(id);
    });
  }

  onMount(() => paste());
</script>

{#if attempt.error || choice}
  <Dialog title={t('paste.title')} width={520} {onclose}>
    {#if attempt.error}<Notice of={attempt.error} />
    {:else if choice}<ChoiceBox {choice} onchoose={(_, header) => paste(Number(header))} />{/if}
  </Dialog>
{/if}
