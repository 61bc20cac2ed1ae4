<script lang="ts">
  import StoragePage from '$lib/ui/storage/StoragePage.svelte';
</script>

<StoragePage />
