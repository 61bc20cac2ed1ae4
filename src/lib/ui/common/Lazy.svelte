<!-- @component A component whose code is fetched when it is first shown. -->
<script lang="ts" generics="Props extends object">
  import { untrack, type Component } from 'svelte';
  import { message } from '$lib/messages/message';
  import Notice from './Notice.svelte';

  let { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
  const loading = untrack(() => load());
</script>

{#await loading then { default: Loaded }}
  <Loaded {...props!} />
{:catch}
  <Notice of={message('editor.cannotLoad')} />
{/await}
