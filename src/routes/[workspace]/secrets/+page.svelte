<script lang="ts">
  import SecretsPage from '$lib/ui/secrets/SecretsPage.svelte';
</script>

<SecretsPage />
