<!-- @component A system type's attributes, keys and checks, to read. -->
<script lang="ts">
  import type { ObjectType } from '$lib/core/types/object-type';
  import { typeName } from '$lib/core/values/value';
  import { t, words } from '../preferences.svelte';

  let { type }: { type: ObjectType } = $props();
</script>

<p class="muted">{t(type.starts ? 'types.runText' : 'types.systemText')}</p>
{#if type.attributes.length > 0}
  <table class="list" aria-label={t('types.attributes')}>
    <thead><tr><th>{t('types.attribute')}</th><th>{t('types.valueType')}</th></tr></thead>
    <tbody>
      {#each type.attributes as attribute (attribute.name)}
        <tr>
          <td>{words(attribute.label)} <code>{attribute.name}</code></td>
          <td>
            {words(typeName(attribute))}
            {#if attribute.required}<span class="badge">{t('types.required')}</span>{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
{#each type.keys as key, index (index)}
  <p class="small"><span class="muted">{t('types.mainKey')}</span> <code>{key.join(' + ')}</code></p>
{/each}
{#each type.checks as { formula, message }, index (index)}
  <p class="small">
    <span class="muted">{t('types.checkNumber', { number: index + 1 })}</span> <code>{formula}</code>
    {words(message)}
  </p>
{/each}
