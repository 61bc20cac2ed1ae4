<script lang="ts">
  import RunPage from '$lib/ui/runs/RunPage.svelte';
  import type { PageProps } from './$types';

  let { params }: PageProps = $props();
</script>

{#key params.id}<RunPage id={params.id} />{/key}
