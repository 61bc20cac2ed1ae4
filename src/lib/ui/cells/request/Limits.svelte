<!-- @component How long a call may take and how often it is tried. `children` are further fields of the cell's own. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../../preferences.svelte';
  import TextField from '../fields/TextField.svelte';
  import Fold from './Fold.svelte';

  let { children }: { children?: Snippet } = $props();
</script>

<Fold title={t('request.limits')} keys={['timeout', 'attempts', 'perSecond', 'encoding']}>
  <div class="fields">
    <TextField path={['timeout']} label={t('request.timeout')} placeholder="30" />
    <TextField path={['attempts']} label={t('request.attempts')} placeholder="5" />
    {@render children?.()}
  </div>
</Fold>
