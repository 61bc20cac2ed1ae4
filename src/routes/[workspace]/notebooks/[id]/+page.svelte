<script lang="ts">
  import NotebookPage from '$lib/ui/notebook/NotebookPage.svelte';
  import type { PageProps } from './$types';

  let { params }: PageProps = $props();
</script>

{#key params.id}<NotebookPage id={params.id} />{/key}
