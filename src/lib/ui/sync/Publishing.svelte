<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Publication } from '$lib/services/sync/domain/access';
  import type { SyncOverview } from '$lib/services/sync/commands';
  import { Attempt } from '../common/attempt.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import StateBadge from './StateBadge.svelte';

  let { overview, onchange }: { overview: SyncOverview; onchange(): void } = $props();
  const { publication } = $derived(overview);
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let typed = $state.raw<Partial<Publication>>({});
  const entry = $derived({ domain: '', serverAddress: location.origin, ...overview.lastPublication, ...typed });

  const publish = (next?: Publication): Promise<void> =>
    attempt.run(() => engine.call('publishWorkspace', workspace.id, next)).then(onchange);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void publish({ domain: entry.domain.trim(), serverAddress: entry.serverAddress.trim() });
  }
</script>

<section class="card stack" aria-label={t('sync.publishing')}>
  {#if publication}
    <div class="row">
      <strong>{t('sync.publishedAs', { domain: publication.domain, address: publication.serverAddress })}</strong>
      <StateBadge state={publication.state} />
      <button class="button stop" onclick={() => publish()}>{t('sync.unpublish')}</button>
    </div>
    <p class="muted small"><Sentence of={publication.statusText} /></p>
  {:else}
    <strong>{t('sync.closed')}</strong>
    <p class="muted small">{t('sync.closedText')}</p>
    <form class="stack" onsubmit={submit}>
      <div class="fields">
        <Field label={t('sync.domain')} hint={message('sync.domainHint')}>
          {#snippet children(control)}<input
              {...control}
              placeholder="office.example"
              bind:value={() => entry.domain, (domain) => (typed = { ...typed, domain })}
            />{/snippet}
        </Field>
        <Field label={t('sync.serverAddress')} hint={message('sync.serverHint')}>
          {#snippet children(control)}<input
              {...control}
              bind:value={() => entry.serverAddress, (serverAddress) => (typed = { ...typed, serverAddress })}
            />{/snippet}
        </Field>
      </div>
      <div class="row"><button class="button primary" disabled={attempt.busy}>{t('sync.publish')}</button></div>
    </form>
  {/if}
  {#if attempt.error}<Notice of={attempt.error} />{/if}
</section>

<style>
  strong {
    overflow-wrap: anywhere;
  }
  .stop {
    margin-left: auto;
  }
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr));
  }
</style>
