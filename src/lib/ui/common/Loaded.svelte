<!-- @component Shows a query's value, or why there is none. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import type { Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import Notice from './Notice.svelte';

  let { query, children }: { query: Query<T>; children?: Snippet<[T]> } = $props();
</script>

{#if query.error}
  <Notice of={query.error} />
{:else if query.value === undefined}
  <p class="muted">{t('app.loading')}</p>
{/if}
{#if query.value !== undefined}
  {@render children?.(query.value)}
{/if}
