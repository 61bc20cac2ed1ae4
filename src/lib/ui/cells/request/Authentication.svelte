<script lang="ts">
  import type { Auth } from '$lib/io/http/auth';
  import Field from '../../common/Field.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { t } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import { getCellEditor } from '../cell-view';
  import CheckField from '../fields/CheckField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';
  import Fold from './Fold.svelte';
  import SecretActions from './SecretActions.svelte';

  type Kind = Auth['kind'] | 'none';
  const KINDS: Kind[] = ['none', 'bearer', 'basic', 'header', 'query', 'path', 'wsse'];
  const USUAL_NAMES: Partial<Record<Kind, string>> = { header: 'X-API-Key', query: 'api_key' };

  const editor = getCellEditor();
  const workspace = getWorkspace();
  const kind = $derived(KINDS.find((each) => each === editor.get(['auth', 'kind'])) ?? 'none');
  const name = $derived(String(editor.get(['auth', 'secret']) ?? ''));
  const secrets = new Query(async () => (kind === 'none' ? undefined : engine.call('listSecrets', workspace.id)), {
    live: true
  });

  function choose(chosen: Kind): void {
    const usual = USUAL_NAMES[chosen];
    editor.set(
      ['auth'],
      chosen === 'none' ? undefined : { kind: chosen, ...(usual && { name: usual }), ...(name && { secret: name }) }
    );
  }
</script>

<Fold title={t('auth.title')} keys={['auth']} note={kind === 'none' ? undefined : name}>
  <div class="fields">
    <Field label={t('auth.kind')}>
      {#snippet children(control)}
        <select {...control} bind:value={() => kind, choose}>
          {#each KINDS as each (each)}<option value={each}>{t(`auth.kind.${each}`)}</option>{/each}
        </select>
      {/snippet}
    </Field>
    {#if kind === 'basic' || kind === 'wsse'}<TextField path={['auth', 'user']} label={t('auth.user')} />{/if}
    {#if kind === 'header' || kind === 'query'}<TextField
        path={['auth', 'name']}
        label={t(`auth.name.${kind}`)}
        mono
      />{/if}
    {#if kind === 'header'}<TextField path={['auth', 'prefix']} label={t('auth.prefix')} mono />{/if}
    {#if kind !== 'none'}
      <SelectField
        path={['auth', 'secret']}
        label={t('auth.secret')}
        options={secrets.value?.map((each) => each.name) ?? []}
      />
    {/if}
    {#if kind === 'wsse'}<CheckField path={['auth', 'digest']} label={t('auth.digest')} wide /><CheckField
        path={['auth', 'timestamp']}
        label={t('auth.timestamp')}
        wide
      />{/if}
  </div>
  {#if kind !== 'none'}<SecretActions path={['auth', 'secret']} secrets={secrets.value} />{/if}
</Fold>
