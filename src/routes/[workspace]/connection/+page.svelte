<script lang="ts">
  import ConnectionPage from '$lib/ui/connection/ConnectionPage.svelte';
</script>

<ConnectionPage />
