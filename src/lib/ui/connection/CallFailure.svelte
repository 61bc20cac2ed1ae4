<!-- @component Why a call failed, with what mends it. -->
<script lang="ts">
  import type { Message } from '$lib/messages/message';
  import Notice from '../common/Notice.svelte';
  import CallRemedy from './CallRemedy.svelte';

  let { of, onallowed }: { of: Message; onallowed?(): void } = $props();
</script>

<Notice {of}><CallRemedy {of} {onallowed} /></Notice>
