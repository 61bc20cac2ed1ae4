<!-- @component What goes with the secret that is named at `path` of a cell: why it cannot be used, and adding or editing it. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Path } from '$lib/core/documents/document';
  import { originOf, secretKey } from '$lib/io/http/secrets/secret';
  import type { SecretEntry } from '$lib/services/connection/secrets';
  import Notice from '../../common/Notice.svelte';
  import { t } from '../../preferences.svelte';
  import SecretDialog from '../../secrets/SecretDialog.svelte';
  import { getCellEditor } from '../cell-view';

  let { path, secrets }: { path: Path; secrets: SecretEntry[] | undefined } = $props();
  const editor = getCellEditor();
  const name = $derived(String(editor.get(path) ?? ''));
  const origin = $derived(originOf(String(editor.get(['url']) ?? '')));
  const stored = $derived(secrets?.find((each) => secretKey(each.name) === secretKey(name)));
  let dialog = $state<'new' | 'edit'>();

  // The list says that a secret is yet to be chosen, which the rule for names would not.
  $effect(() => (name ? undefined : editor.claim(path)));
</script>

{#if name && secrets && !stored}
  <Notice tone="warn" of={message('auth.absent', { name })} />
{:else if stored && origin && !stored.origins.includes(origin)}
  <Notice tone="warn" of={message('auth.unbound', { name, origin })} />
{/if}
<div class="row">
  <button type="button" class="button small" onclick={() => (dialog = 'new')}>{t('secrets.new')}</button>
  {#if stored}
    <button type="button" class="button quiet small" onclick={() => (dialog = 'edit')}>
      {t('secrets.edit', { name })}
    </button>
  {/if}
</div>

{#if dialog}
  <SecretDialog
    stored={dialog === 'edit' ? stored : undefined}
    name={stored ? '' : name}
    {origin}
    onsaved={(saved) => editor.set(path, saved)}
    onclose={() => (dialog = undefined)}
  />
{/if}
