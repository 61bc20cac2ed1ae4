<!-- @component The other notebooks that the shipped types of an example would break. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { getWorkspace } from '../workspace-context';
  import TroubleList from '../types/TroubleList.svelte';

  let { file }: { file: string } = $props();
  const workspace = getWorkspace();
  const broken = new Query(() => engine.call('brokenByReset', workspace.id, file));
</script>

{#if broken.value?.length}
  <Notice tone="warn" of={message('types.breaks')}><TroubleList troubles={broken.value} /></Notice>
{/if}
