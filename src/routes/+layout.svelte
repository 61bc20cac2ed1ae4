<script lang="ts">
  import { onMount } from 'svelte';
  import { afterNavigate, onNavigate } from '$app/navigation';
  import { message } from '$lib/messages/message';
  import Notice from '$lib/ui/common/Notice.svelte';
  import { language, preferences } from '$lib/ui/preferences.svelte';
  import { startScheduler } from '$lib/ui/schedules/watch.svelte';
  import { focusMain, forgetFocus, keepFocus } from '$lib/ui/shell/focus';
  import '$lib/ui/theme.css';
  import type { LayoutProps } from './$types';

  let { children }: LayoutProps = $props();

  if (isSecureContext) startScheduler();

  onMount(keepFocus);
  onNavigate(forgetFocus);
  afterNavigate(({ type }) => {
    if (type !== 'enter' && document.activeElement === document.body) focusMain();
  });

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
