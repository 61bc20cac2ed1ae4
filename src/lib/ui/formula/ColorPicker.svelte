<script lang="ts">
  import { t } from '../preferences.svelte';
  import Insertion from './Insertion.svelte';

  const COLORS = {
    red: '#d32f2f',
    orange: '#f57c00',
    yellow: '#fbc02d',
    green: '#388e3c',
    blue: '#1976d2',
    grey: '#757575'
  };

  let { oninsert }: { oninsert(text: string): void } = $props();
  let color = $state(COLORS.red);
</script>

<div class="row">
  {#each Object.entries(COLORS) as [name, each] (name)}
    {const label = $derived(t(`palette.${name as keyof typeof COLORS}`))}
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-pressed={each === color}
      style:background={each}
      onclick={() => (color = each)}
    ></button>
  {/each}
  <label class="check">{t('palette.otherColor')} <input type="color" bind:value={color} /></label>
</div>
<Insertion text={`color("${color}")`} {oninsert} />

<style>
  button {
    width: 28px;
    height: 28px;
    border-radius: 50%;
  }
  button[aria-pressed='true'] {
    box-shadow:
      0 0 0 2px var(--page),
      0 0 0 4px var(--text);
  }
  label {
    margin-left: auto;
  }
  label input[type='color'] {
    width: 40px;
    padding: 2px 4px;
  }
</style>
