<script lang="ts">
  import TypesPage from '$lib/ui/types/TypesPage.svelte';
</script>

<TypesPage />
