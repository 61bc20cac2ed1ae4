<!-- @component The call that a picker has made, and the button that takes it. -->
<script lang="ts">
  import { t } from '../preferences.svelte';
  import { CARET } from './suggestions';

  let { text, oninsert }: { text: string; oninsert(text: string): void } = $props();
</script>

<div class="row">
  <code>{text.replace(CARET, '…')}</code>
  <button type="button" class="button primary" onclick={() => oninsert(text)}>{t('palette.insert')}</button>
</div>

<style>
  button {
    margin-left: auto;
  }
</style>
