<script lang="ts">
  import type { LinkStatus } from '$lib/services/sync/protocol/link';
  import type { RuleStatus } from '$lib/services/sync/runner/rule-runner';
  import { t } from '../preferences.svelte';

  const TONES = {
    connected: 'good',
    idle: 'good',
    syncing: 'good',
    waiting: 'warn',
    offline: 'warn',
    connecting: 'warn',
    behind: 'warn',
    held: 'warn',
    edited: 'warn',
    partial: 'warn',
    differs: 'bad',
    revoked: 'bad',
    failed: 'bad'
  };

  let { state }: { state: LinkStatus['state'] | RuleStatus['state'] } = $props();
</script>

<span class={['badge', TONES[state as keyof typeof TONES]]} data-testid="sync-state">{t(`sync.state.${state}`)}</span>
