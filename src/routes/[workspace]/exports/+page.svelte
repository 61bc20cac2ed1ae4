<script lang="ts">
  import ExportsPage from '$lib/ui/table/ExportsPage.svelte';
</script>

<ExportsPage />
