<!-- @component Text for the reader. Where it is in two languages, the one that is not on screen is kept. -->
<script lang="ts">
  import type { Label, Wording } from '$lib/messages/message';
  import Field from '../common/Field.svelte';
  import TextInput from '../common/TextInput.svelte';
  import { language, words } from '../preferences.svelte';

  interface Props {
    label: string;
    hint?: Wording;
    wide?: boolean;
    value?: Label;
    onchange(value?: Label): void;
  }

  let { value, onchange, ...field }: Props = $props();
  const reword = (text: string): void =>
    onchange(text === '' ? undefined : typeof value === 'object' ? { ...value, [language()]: text } : text);
</script>

<Field {...field}>
  {#snippet children(control)}
    <TextInput {...control} value={words(value ?? '')} oninput={reword} />
  {/snippet}
</Field>
