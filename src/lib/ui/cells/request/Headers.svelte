<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { message } from '$lib/messages/message';
  import { freeName } from '$lib/core/free-name';
  import IconButton from '../../common/IconButton.svelte';
  import Notice from '../../common/Notice.svelte';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import Fold from './Fold.svelte';
  import KeyName from './KeyName.svelte';

  const editor = getCellEditor();
  const headers = $derived((editor.get(['headers']) ?? {}) as Record<string, unknown>);
  const names = $derived(Object.keys(headers));
</script>

<Fold title={t('request.headers')} keys={['headers']} note={names.length > 0 ? String(names.length) : undefined}>
  {#each names as name, index (index)}
    <div class="header">
      <KeyName map="headers" {name} label={t('request.headerName', { number: index + 1 })} />
      <input
        class="mono"
        aria-label={t('request.headerValue', { name })}
        autocomplete="off"
        spellcheck="false"
        bind:value={() => String(headers[name]), (value) => editor.set(['headers', name], value)}
      />
      <IconButton
        icon={X}
        label={t('request.removeNamed', { name })}
        onclick={() => editor.set(names.length > 1 ? ['headers', name] : ['headers'], undefined)}
      />
    </div>
  {/each}
  {#if names.some((name) => /authorization|api-?key|token|secret|password/i.test(name))}
    <Notice tone="warn" of={message('request.headerSecret')} />
  {/if}
  <div>
    <button
      type="button"
      class="button quiet small"
      onclick={() => editor.set(['headers', freeName('X-Header', names, String)], '')}
    >
      <Plus size={14} />{t('request.addHeader')}
    </button>
  </div>
</Fold>

<style>
  .header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) auto;
    align-items: center;
    gap: 6px;
  }
</style>
