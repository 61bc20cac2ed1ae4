<!-- @component Something that can be read in several ways, with what each way gives. -->
<script lang="ts">
  import type { ReadingChoice, ChoiceOption } from '$lib/cells/extract/inspect/choices';
  import Notice from '../../common/Notice.svelte';
  import { words } from '../../preferences.svelte';

  interface Props {
    choice: ReadingChoice;
    onchoose(key: ReadingChoice['key'], value: ChoiceOption['value'], takes?: string[]): void;
  }
  let { choice, onchoose }: Props = $props();
</script>

<Notice tone="warn" of={choice.question}>
  <div class="row">
    {#each choice.options as { key, value, preview, label, takes } (value)}
      <button type="button" class="button" onclick={() => onchoose(key ?? choice.key, value, takes)}>
        <span class="mono">{words(preview)}</span>
        <span class="muted small">{words(label ?? value)}</span>
      </button>
    {/each}
  </div>
</Notice>

<style>
  .button {
    flex-direction: column;
    align-items: start;
    gap: 0;
    padding-block: 5px;
    text-align: left;
    white-space: normal;
  }
</style>
