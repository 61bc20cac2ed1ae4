<!-- @component A checkbox for each name. The ticked ones are reported in the order of `names`. -->
<script lang="ts">
  interface Props {
    label: string;
    names: string[];
    ticked: string[];
    onchange(ticked: string[]): void;
  }

  let { label, names, ticked, onchange }: Props = $props();

  function tick(name: string, on: boolean): void {
    onchange(names.filter((each) => (each === name ? on : ticked.includes(each))));
  }
</script>

<div class="row wide" role="group" aria-label={label}>
  <span class="muted small">{label}</span>
  {#each names as name (name)}
    <label class="check">
      <input type="checkbox" bind:checked={() => ticked.includes(name), (on) => tick(name, on)} />{name}
    </label>
  {/each}
</div>
