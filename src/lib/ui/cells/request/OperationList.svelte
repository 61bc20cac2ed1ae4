<script lang="ts">
  import type { WsdlListing } from '$lib/cells/request/wsdl-import';
  import { t } from '../../preferences.svelte';
  import SearchList from './SearchList.svelte';

  interface Props {
    ports: WsdlListing['ports'];
    onchoose(chosen: [port: number, operation: number] | undefined): void;
  }

  let { ports, onchoose }: Props = $props();
  let port = $state(0);
  let chosen = $state(-1);

  function choose(index: number): void {
    chosen = index;
    onchoose(index < 0 ? undefined : [port, index]);
  }

  function changePort(to: number): void {
    const name = ports[port].operations[chosen]?.name;
    port = to;
    choose(ports[to].operations.findIndex((operation) => operation.name === name));
  }
</script>

<SearchList
  items={ports[port].operations}
  {chosen}
  label={t('wsdl.operations')}
  searchLabel={t('wsdl.search')}
  emptyText={t('wsdl.nothingFound')}
  onchoose={choose}
>
  <select aria-label={t('wsdl.port')} bind:value={() => port, changePort}>
    {#each ports as { name, version }, index (index)}<option value={index}>{name} · SOAP {version}</option>{/each}
  </select>
</SearchList>
