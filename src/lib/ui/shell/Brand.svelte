<script lang="ts">
  import { asset } from '$app/paths';
</script>

<span class="brand"><img src={asset('/favicon.svg')} alt="" width="22" height="22" />Loadbook</span>

<style>
  .brand {
    display: inline-flex;
    align-items: center;
    gap: 8px;
    font-size: 15px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
</style>
