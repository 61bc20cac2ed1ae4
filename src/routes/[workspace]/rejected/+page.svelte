<script lang="ts">
  import { page } from '$app/state';
  import RejectedPage from '$lib/ui/rejected/RejectedPage.svelte';

  // With routing by hash, the query is part of the hash.
  const run = $derived(new URLSearchParams(page.url.hash.split('?')[1]).get('run') ?? undefined);
</script>

<RejectedPage {run} />
