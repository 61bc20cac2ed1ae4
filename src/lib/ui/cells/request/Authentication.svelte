<script lang="ts">
  import Field from '../../common/Field.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { t } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import { getCellEditor } from '../cell-view';
  import CheckField from '../fields/CheckField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';
  import { AUTH_DRAFTS, type AuthKind } from './auth-forms';
  import Fold from './Fold.svelte';
  import LoginFields from './LoginFields.svelte';
  import SecretActions from './SecretActions.svelte';

  const KINDS = Object.keys(AUTH_DRAFTS) as AuthKind[];
  const SECRET_LABELS = {
    clientCredentials: 'auth.clientSecret',
    refreshToken: 'auth.refreshToken',
    login: 'auth.password'
  } as const;

  const editor = getCellEditor();
  const workspace = getWorkspace();
  const kind = $derived(KINDS.find((each) => each === editor.get(['auth', 'kind'])) ?? 'none');
  const oauth = $derived(kind === 'clientCredentials' || kind === 'refreshToken');
  const name = $derived(String(editor.get(['auth', 'secret']) ?? ''));
  const secrets = new Query(async () => (kind === 'none' ? undefined : engine.call('listSecrets', workspace.id)), {
    live: true
  });
  const names = $derived(secrets.value?.map((each) => each.name) ?? []);

  function choose(chosen: AuthKind): void {
    const keys = Object.entries({ kind: chosen, ...AUTH_DRAFTS[chosen], secret: name }).filter(([, value]) => value);
    editor.set(['auth'], chosen === 'none' ? undefined : Object.fromEntries(keys));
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
    {#if oauth || kind === 'login'}
      <TextField
        path={['auth', 'url']}
        label={t(oauth ? 'auth.tokenUrl' : 'auth.loginUrl')}
        placeholder="https://"
        mono
        wide
      />
    {/if}
    {#if oauth}
      <TextField path={['auth', 'clientId']} label={t('auth.clientId')} mono />
    {/if}
    {#if kind === 'basic' || kind === 'wsse' || kind === 'login'}
      <TextField path={['auth', 'user']} label={t('auth.user')} />
    {/if}
    {#if kind === 'header' || kind === 'query'}
      <TextField path={['auth', 'name']} label={t(`auth.name.${kind}`)} mono />
    {/if}
    {#if kind === 'header'}<TextField path={['auth', 'prefix']} label={t('auth.prefix')} mono />{/if}
    {#if kind !== 'none'}
      <SelectField
        path={['auth', 'secret']}
        label={t(oauth || kind === 'login' ? SECRET_LABELS[kind as keyof typeof SECRET_LABELS] : 'auth.secret')}
        options={names}
      />
    {/if}
    {#if kind === 'wsse'}
      <CheckField path={['auth', 'digest']} label={t('auth.digest')} wide />
      <CheckField path={['auth', 'timestamp']} label={t('auth.timestamp')} wide />
    {/if}
  </div>
  {#if kind !== 'none'}<SecretActions path={['auth', 'secret']} secrets={secrets.value} />{/if}
  {#if kind === 'login'}
    <LoginFields />
  {:else if kind === 'refreshToken'}
    <div class="fields">
      <SelectField
        path={['auth', 'clientSecret']}
        label={t('auth.clientSecret')}
        options={[{ value: '', label: t('auth.kind.none') }, ...names]}
      />
    </div>
    <SecretActions path={['auth', 'clientSecret']} secrets={secrets.value} />
  {/if}
  {#if oauth}
    <div class="fields">
      <TextField path={['auth', 'scope']} label={t('auth.scope')} mono />
      {#if kind === 'clientCredentials'}<TextField path={['auth', 'audience']} label={t('auth.audience')} mono />{/if}
      <TextField path={['auth', 'prefix']} label={t('auth.tokenPrefix')} placeholder="Bearer" mono />
    </div>
  {/if}
</Fold>
