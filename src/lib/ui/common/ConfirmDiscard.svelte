<!-- @component Asks before edits that are not saved are thrown away. -->
<script lang="ts">
  import { t } from '../preferences.svelte';
  import Modal from './Modal.svelte';

  let { onconfirm, onclose }: { onconfirm(): unknown; onclose(): void } = $props();

  async function discard(): Promise<void> {
    await onconfirm();
    onclose();
  }
</script>

<Modal
  title={t('types.leaveTitle')}
  {onclose}
  onsubmit={discard}
  submitButton={{ label: t('types.discard'), disabled: false, danger: true }}
>
  <p>{t('types.leaveText')}</p>
</Modal>
