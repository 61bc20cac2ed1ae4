<script lang="ts">
  import type { CellProps } from '../cell-view';
  import EncodingField from '../extract/EncodingField.svelte';

  let _: CellProps<'file'> = $props();
</script>

<div class="fields"><EncodingField /></div>
