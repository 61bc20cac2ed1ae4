<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icon';

  let { icon: Glyph, label, ...rest }: HTMLButtonAttributes & { icon: Icon; label: string } = $props();
</script>

<button type="button" class="button quiet" aria-label={label} title={label} {...rest}><Glyph size={15} /></button>
