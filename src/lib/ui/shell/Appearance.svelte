<script lang="ts">
  import SunMoon from '@lucide/svelte/icons/sun-moon';
  import { LANGUAGES } from '$lib/messages/message';
  import { loadLocale } from '$lib/messages/wording';
  import { language, prefer, preferences, t } from '../preferences.svelte';

  const NAMES = { en: 'English', ru: 'Русский' };

  function toggleTheme(): void {
    const dark = preferences.theme ? preferences.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    prefer({ theme: dark ? 'light' : 'dark' });
  }
</script>

<div class="appearance">
  <div class="segmented" role="group" aria-label={t('app.language')}>
    {#each LANGUAGES as each (each)}
      <button
        lang={each}
        aria-pressed={language() === each}
        onclick={() => loadLocale(each).then(() => prefer({ language: each }))}
      >
        {NAMES[each]}
      </button>
    {/each}
  </div>
  <button class="button quiet" title={t('app.theme')} aria-label={t('app.theme')} onclick={toggleTheme}>
    <SunMoon size={17} />
  </button>
</div>

<style>
  .appearance {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }
</style>
