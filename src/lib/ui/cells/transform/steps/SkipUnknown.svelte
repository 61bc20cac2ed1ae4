<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../../preferences.svelte';
  import CheckField from '../../fields/CheckField.svelte';
  import type { StepProps } from './step-props';

  let { at }: Pick<StepProps, 'at'> = $props();
</script>

<CheckField wide path={at('skipUnknown')} label={t('unknown.skip')} hint={message('unknown.skipHint')} />
