<!-- @component Why a call failed, with a link to the Connection page if the remedy is there. -->
<script lang="ts">
  import type { Message } from '$lib/messages/message';
  import Notice from '../common/Notice.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import { concernsConnection } from '../runs/incident';
  import { getWorkspace } from '../workspace-context';

  let { of }: { of: Message } = $props();
  const workspace = getWorkspace();
</script>

<Notice {of}>
  {#if concernsConnection(of)}<a href={links.connection(workspace.id)}>{t('connection.open')}</a>{/if}
</Notice>
