<script lang="ts">
  import OtherCellField from './OtherCellField.svelte';
  import type { StepProps } from './step-props';

  let { at, others }: StepProps = $props();
</script>

<OtherCellField {at} {others} />
