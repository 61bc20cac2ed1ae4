<!-- @component A call's method and URL on one line. `usual` is the method of a cell that names none. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../../preferences.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';

  let { methods, usual, children }: { methods: readonly string[]; usual: string; children?: Snippet } = $props();
</script>

<div class="address">
  <SelectField path={['method']} label={t('request.method')} options={methods} fallback={usual} />
  <TextField path={['url']} label={t('request.url')} placeholder="https://" mono />
  {#if children}<div class="row beside">{@render children()}</div>{/if}
</div>

<style>
  .address {
    display: grid;
    grid-template-columns: 100px minmax(0, 1fr);
    gap: 10px 12px;
  }
  .beside {
    grid-area: 1 / 3;
    /* Level with the inputs, below their labels. */
    margin-top: 23px;
    align-self: start;
  }
  @media (max-width: 600px) {
    .beside {
      grid-area: 2 / 1 / 3 / -1;
      margin: 0;
    }
  }
</style>
