<script lang="ts">
  import RunsPage from '$lib/ui/runs/RunsPage.svelte';
</script>

<RunsPage />
