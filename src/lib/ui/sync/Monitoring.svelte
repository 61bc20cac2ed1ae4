<script lang="ts">
  import type { Rule } from '$lib/services/sync/rules/rule';
  import type { SyncOverview } from '$lib/services/sync/commands';
  import Empty from '../common/Empty.svelte';
  import { t } from '../preferences.svelte';
  import Heading from './Heading.svelte';
  import RuleCard from './RuleCard.svelte';
  import RuleDialog from './RuleDialog.svelte';

  let { overview, onchange }: { overview: SyncOverview; onchange(): void } = $props();
  let editing = $state.raw<{ stored?: Rule }>();
</script>

<Heading text={t('sync.monitoringLead')} action={t('sync.newRule')} onclick={() => (editing = {})} />
{#each overview.rules as live (live.rule.id)}
  <RuleCard {live} providers={overview.providers} {onchange} onedit={() => (editing = { stored: live.rule })} />
{:else}
  <Empty title={t('sync.noRules')} text={t('sync.noRulesText')} />
{/each}

{#if editing}
  <RuleDialog stored={editing.stored} providers={overview.providers} {onchange} onclose={() => (editing = undefined)} />
{/if}
