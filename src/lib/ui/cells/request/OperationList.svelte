<script lang="ts">
  import type { WsdlListing } from '$lib/cells/request/wsdl-import';
  import { onEnter } from '../../common/on-enter';
  import { t } from '../../preferences.svelte';

  interface Props {
    ports: WsdlListing['ports'];
    onchoose(chosen: [port: number, operation: number] | undefined): void;
  }

  let { ports, onchoose }: Props = $props();
  const group = $props.id();
  let port = $state(0);
  let search = $state('');
  let chosen = $state(-1);
  const found = $derived(
    ports[port].operations
      .map((operation, index) => ({ ...operation, index }))
      .filter(({ name, about }) => `${name} ${about}`.toLowerCase().includes(search.trim().toLowerCase()))
  );

  function choose(index: number): void {
    chosen = index;
    onchoose(index < 0 ? undefined : [port, index]);
  }

  function changePort(to: number): void {
    const name = ports[port].operations[chosen]?.name;
    port = to;
    choose(ports[to].operations.findIndex((operation) => operation.name === name));
  }

  function takeFirst(): void {
    if (found.length > 0) choose(found[0].index);
  }
</script>

<div class="row">
  <input
    type="search"
    aria-label={t('wsdl.search')}
    placeholder={t('wsdl.search')}
    bind:value={search}
    onkeydown={onEnter(takeFirst)}
    {@attach (input) => input.focus()}
  />
  <select aria-label={t('wsdl.port')} bind:value={() => port, changePort}>
    {#each ports as { name, version }, index (index)}<option value={index}>{name} · SOAP {version}</option>{/each}
  </select>
</div>
<div class="operations" role="radiogroup" aria-label={t('wsdl.operations')}>
  {#each found as { name, about, index } (index)}
    <label class={['choice', { chosen: chosen === index }]} title={about}>
      <input type="radio" name={group} aria-label={name} checked={chosen === index} onchange={() => choose(index)} />
      <span class="mono">{name}</span>
      <span class="muted small about">{about}</span>
    </label>
  {:else}
    <p class="muted">{t('wsdl.nothingFound')}</p>
  {/each}
</div>

<style>
  [type='search'] {
    flex: 1 1 200px;
  }
  .operations {
    max-height: 200px;
    padding: 4px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  .operations p {
    padding: 6px 9px;
  }
  [type='radio'] {
    flex: none;
  }
  .chosen {
    background: var(--accent-soft);
  }
  .about {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
