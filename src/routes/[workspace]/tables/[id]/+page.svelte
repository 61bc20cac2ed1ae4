<script lang="ts">
  import TablePage from '$lib/ui/table/TablePage.svelte';
  import type { PageProps } from './$types';

  let { params }: PageProps = $props();
</script>

{#key params.id}<TablePage table={params.id} />{/key}
