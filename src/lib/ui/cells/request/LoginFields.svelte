<!-- @component How a login call sends the user and the password, and where its token is and goes. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import CodeField from '../fields/CodeField.svelte';
  import TextField from '../fields/TextField.svelte';
  import { LOGIN_WAYS, loginKeys, loginWayOf, type LoginWay, type WrittenLogin } from './auth-forms';

  const editor = getCellEditor();
  const login = $derived(editor.get(['auth']) as WrittenLogin);
  const way = $derived(loginWayOf(login));
  const labels: Record<LoginWay, string> = $derived({
    json: 'JSON',
    form: t('request.format.form'),
    xml: 'XML',
    basic: t('auth.sendAs.basic'),
    get: t('auth.sendAs.get')
  });

  function choose(chosen: LoginWay): void {
    for (const [key, value] of Object.entries(loginKeys(chosen))) editor.set(['auth', key], value);
  }
</script>

<div class="fields">
  <Field label={t('auth.sendAs')}>
    {#snippet children(control)}
      <select {...control} bind:value={() => way, choose}>
        {#each LOGIN_WAYS as each (each)}<option value={each}>{labels[each]}</option>{/each}
      </select>
    {/snippet}
  </Field>
  {#if login.body !== undefined}
    <CodeField
      path={['auth', 'body']}
      label={t('auth.loginBody')}
      hint={message('auth.loginBodyHint', { user: '{{user}}', secret: '{{secret}}' })}
      language={way === 'json' || way === 'xml' ? way : 'text'}
    />
  {/if}
</div>
<div class="fields">
  <TextField path={['auth', 'token']} label={t('auth.tokenPath')} placeholder={t('auth.onlyCookies')} mono />
  {#if login.token && !login.query}
    <TextField path={['auth', 'header']} label={t('auth.tokenHeader')} placeholder="Authorization" mono />
    <TextField
      path={['auth', 'prefix']}
      label={t('auth.tokenPrefix')}
      placeholder={login.header ? '' : 'Bearer'}
      mono
    />
  {/if}
  {#if login.token && (login.query || !login.header)}
    <TextField path={['auth', 'query']} label={t('auth.tokenQuery')} mono />
  {/if}
</div>
