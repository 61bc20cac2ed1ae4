<script lang="ts">
  import LibraryPage from '$lib/ui/formula/LibraryPage.svelte';
</script>

<LibraryPage />
