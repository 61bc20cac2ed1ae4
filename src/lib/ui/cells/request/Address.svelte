<!-- @component A call's method and URL on one line. `usual` is the method of a cell that names none. -->
<script lang="ts">
  import { t } from '../../preferences.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';

  let { methods, usual }: { methods: readonly string[]; usual: string } = $props();
</script>

<div class="address">
  <SelectField path={['method']} label={t('request.method')} options={methods} fallback={usual} />
  <TextField path={['url']} label={t('request.url')} placeholder="https://" mono />
</div>

<style>
  .address {
    display: grid;
    grid-template-columns: 100px minmax(0, 1fr);
    gap: 12px;
  }
</style>
