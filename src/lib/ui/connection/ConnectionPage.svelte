<script lang="ts">
  import { onMount } from 'svelte';
  import { message, type Message } from '$lib/messages/message';
  import { reasonOf } from '$lib/core/error';
  import type { ConnectionSettings } from '$lib/services/connection/connection';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine } from '../engine.svelte';
  import { connection, prefer, preferences, t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import AllowedOrigins from './AllowedOrigins.svelte';

  const MODES = {
    preset: message('connection.presetText'),
    proxy: message('connection.proxyText', { command: `npx loadbook serve --origin ${location.origin}` }),
    direct: message('connection.directText')
  };

  const workspace = getWorkspace();
  const settings = $derived(preferences.connection);
  let testing = $state(false);
  let outcome = $state.raw<{ tone: 'good' | 'warn' | 'bad'; of: Message }>();

  let remembered = $state.raw<string[]>([]);

  /** A shared proxy has no such list, and refuses. */
  async function listRemembered(): Promise<void> {
    remembered = await engine.call('changeOrigins', connection(), {}).catch(() => []);
  }

  onMount(listRemembered);

  function change(part: Partial<ConnectionSettings>): void {
    prefer({ connection: { ...settings, ...part } });
    [outcome, remembered] = [undefined, []];
  }

  async function test(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (testing) return;
    [testing, outcome] = [true, undefined];
    try {
      const proxy = await engine.call('testConnection', connection());
      await listRemembered();
      outcome = proxy
        ? {
            tone: 'good',
            of: message('connection.works', {
              address: proxy.address,
              allowed: [...proxy.allowed, ...remembered].join(', ')
            })
          }
        : { tone: 'warn', of: message('connection.none') };
    } catch (error) {
      outcome = { tone: 'bad', of: reasonOf(error) };
    }
    testing = false;
  }
</script>

<svelte:head><title>{t('connection.title')} · Loadbook</title></svelte:head>

{#snippet field(key: 'address' | 'token' | 'presetToken')}
  <div class="field">
    <label for={key}>{t(key === 'address' ? 'connection.address' : 'connection.token')}</label>
    <input
      id={key}
      type={key === 'address' ? 'url' : 'password'}
      placeholder={key === 'address' ? 'http://localhost:4750' : undefined}
      autocomplete="off"
      bind:value={() => settings[key], (value) => change({ [key]: value })}
    />
  </div>
{/snippet}

<form class="page" onsubmit={test} novalidate>
  <h1>{t('connection.title')}</h1>
  <p class="muted">{t('connection.lead')} {workspace.sample ? t('connection.sample') : ''}</p>
  <div class="modes" role="radiogroup" aria-label={t('connection.title')}>
    {#each ['preset', 'proxy', 'direct'] as const as mode (mode)}
      <div class={['mode', { chosen: settings.mode === mode }]}>
        <label>
          <input type="radio" name="mode" checked={settings.mode === mode} onchange={() => change({ mode })} />
          <strong>{t(`connection.${mode}`)}</strong>
          <span class="muted small"><Sentence of={MODES[mode]} /></span>
        </label>
        {#if settings.mode === mode && mode === 'preset'}
          {@render field('presetToken')}
        {:else if settings.mode === mode && mode === 'proxy'}
          {@render field('address')}
          {@render field('token')}
        {/if}
      </div>
    {/each}
  </div>
  <div><button class="button primary" aria-disabled={testing}>{t('connection.test')}</button></div>
  {#if outcome}<Notice reveal {...outcome} />{/if}
  <AllowedOrigins origins={remembered} onchange={() => ((outcome = undefined), listRemembered())} />
</form>

<style>
  .page {
    max-width: 720px;
  }
  .modes,
  .mode {
    display: grid;
    gap: 10px;
  }
  .mode {
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .chosen {
    border-color: var(--accent);
  }
  .mode > label {
    display: grid;
    grid-template-columns: 26px 1fr;
    align-items: center;
    cursor: pointer;
  }
  .mode > label input {
    justify-self: start;
    margin: 0;
    accent-color: var(--accent);
  }
  strong {
    font-weight: 550;
  }
  span {
    grid-column: 2;
  }
  .field {
    max-width: 380px;
    margin-left: 26px;
  }
</style>
