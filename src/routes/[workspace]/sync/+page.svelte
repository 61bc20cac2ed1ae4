<script lang="ts">
  import SyncPage from '$lib/ui/sync/SyncPage.svelte';
</script>

<SyncPage />
