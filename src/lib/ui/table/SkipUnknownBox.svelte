<script lang="ts">
  import { t } from '../preferences.svelte';

  let { checked = false, onchange }: { checked?: boolean; onchange(skipUnknown: true | undefined): void } = $props();
</script>

<label class="check" title={t('unknown.skipHint')}>
  <input type="checkbox" {checked} onchange={({ currentTarget }) => onchange(currentTarget.checked || undefined)} />
  {t('unknown.skip')}
</label>
