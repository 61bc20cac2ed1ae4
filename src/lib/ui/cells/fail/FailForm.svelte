<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Menu from '../../common/Menu.svelte';
  import { language, t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import TextField from '../fields/TextField.svelte';

  let { cell, editor }: CellProps<'fail'> = $props();
  const path = $derived(typeof cell.message === 'object' ? ['message', language()] : ['message']);
  const insert = (name: string): void => editor.set(path, `${editor.get(path) ?? ''}{{${name}}}`);
  const items = $derived(editor.look?.attributes.map(({ name }) => ({ label: name, run: () => insert(name) })) ?? []);
</script>

<div class="stack">
  <TextField {path} label={t('fail.message')} />
  {#if items.length > 0}
    <div class="row">
      <Menu class="button" label={t('fail.insert')} {items}><Braces size={15} />{t('fail.insert')}</Menu>
    </div>
  {/if}
</div>
