<script lang="ts">
  import TypePage from '$lib/ui/types/TypePage.svelte';
  import type { PageProps } from './$types';

  let { params }: PageProps = $props();
</script>

{#key params.id}<TypePage id={params.id} />{/key}
