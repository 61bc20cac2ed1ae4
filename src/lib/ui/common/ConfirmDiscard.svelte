<!-- @component Asks before edits that are not saved are thrown away. -->
<script lang="ts">
  import Confirm from './Confirm.svelte';
  import { t } from '../preferences.svelte';

  let { onconfirm, onclose }: { onconfirm(): unknown; onclose(): void } = $props();
</script>

<Confirm title={t('types.leaveTitle')} action={t('types.discard')} danger {onconfirm} {onclose}>
  <p>{t('types.leaveText')}</p>
</Confirm>
