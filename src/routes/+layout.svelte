<script lang="ts">
  import { message } from '$lib/messages/message';
  import Notice from '$lib/ui/common/Notice.svelte';
  import { language, preferences } from '$lib/ui/preferences.svelte';
  import { watchSchedules } from '$lib/ui/schedules/watch.svelte';
  import '$lib/ui/theme.css';
  import type { LayoutProps } from './$types';

  let { children }: LayoutProps = $props();

  if (isSecureContext) watchSchedules();

  $effect(() => {
    document.documentElement.lang = language();
    document.documentElement.dataset.theme = preferences.theme ?? 'system';
  });
</script>

{#if window.isSecureContext}
  {@render children()}
{:else}
  <main class="page"><Notice of={message('app.insecure')} /></main>
{/if}
