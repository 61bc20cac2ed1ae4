<!-- @component The rule by which old runs are pruned, and the way to change it. -->
<script lang="ts">
  import type { Retention } from '$lib/store/repositories/retention';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  const { id } = getWorkspace();
  const rule = new Query(() => engine.call('runRetention', id), { live: true });
  let typed = $state<Retention>();
  const effect = new Query(async () =>
    typed && typed.days >= 1 && typed.runs >= 1 ? engine.call('prunedBy', id, { ...typed }) : 0
  );
</script>

{#if rule.value}
  <p class="muted small">
    {t('runs.rule', rule.value)}
    <button class="change" onclick={() => (typed = { ...rule.value! })}>{t('runs.changeRule')}</button><br />
    {t('runs.spared')}
  </p>
{/if}
{#if typed}
  <Confirm
    title={t('runs.ruleTitle')}
    action={t('app.save')}
    onconfirm={() => engine.call('keepRuns', id, { ...typed! })}
    onclose={() => (typed = undefined)}
  >
    <div class="fields">
      <Field label={t('runs.ruleDays')}>
        {#snippet children(control)}<input {...control} type="number" min="1" bind:value={typed!.days} />{/snippet}
      </Field>
      <Field label={t('runs.ruleRuns')}>
        {#snippet children(control)}<input {...control} type="number" min="1" bind:value={typed!.runs} />{/snippet}
      </Field>
    </div>
    <p class="muted small">{t('runs.spared')}</p>
    <p role="status">{effect.value ? t('runs.ruleEffect', { count: effect.value }) : ''}</p>
  </Confirm>
{/if}

<style>
  .change {
    color: var(--accent);
  }
</style>
