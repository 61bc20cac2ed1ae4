<!-- @component What a part of the page is for, with its one action. -->
<script lang="ts">
  let { text, action, onclick }: { text: string; action: string; onclick(): void } = $props();
</script>

<div class="row">
  <p class="muted">{text}</p>
  <button class="button primary" {onclick}>{action}</button>
</div>

<style>
  p {
    flex: 1 1 280px;
  }
</style>
