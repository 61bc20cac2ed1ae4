<script lang="ts">
  import SchedulesPage from '$lib/ui/schedules/SchedulesPage.svelte';
</script>

<SchedulesPage />
