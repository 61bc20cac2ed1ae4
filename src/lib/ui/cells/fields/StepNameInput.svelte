<!-- @component
  The name at `path` in a step. A first name is set as it is typed. Another is set once the typing ends, since whatever
  uses the field follows it, and a half-typed name could be another field's.
-->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import type { Path } from '$lib/core/documents/document';
  import type { Attempt } from '../../common/attempt.svelte';
  import { getCellEditor } from '../cell-view';
  import { undoesTyping } from './undoes-typing';

  interface Props extends HTMLInputAttributes {
    path: Path;
    fallback?: string;
    renaming: Attempt;
  }

  let { path, fallback = '', renaming, ...control }: Props = $props();
  const editor = getCellEditor();
  const nameAt = (at: Path): string => String(editor.get(at) ?? '');
  let first = false;

  function type(text: string): void {
    renaming.error = undefined;
    if (first) editor.set(path, text || undefined);
  }

  function rename(text: string): void {
    const [at, written] = [path, nameAt(path)];
    const [from, to] = [written || fallback, text.trim() || fallback];
    const declare = (): void => void (nameAt(at) === written && editor.set(at, text.trim() || undefined));
    const follows = !first && from && to && from !== to;
    void renaming.run(() => (follows ? editor.rename({ step: Number(at[1]), from, to }, declare) : declare()));
    first = to === '';
  }
</script>

<input
  {...control}
  class="mono"
  autocomplete="off"
  spellcheck="false"
  value={nameAt(path)}
  onfocus={() => (first = !nameAt(path) && !fallback)}
  oninput={({ currentTarget }) => type(currentTarget.value)}
  onchange={({ currentTarget }) => rename(currentTarget.value)}
  onkeydown={undoesTyping(nameAt(path))}
/>
