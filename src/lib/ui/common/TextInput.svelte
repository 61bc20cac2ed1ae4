<!-- @component
  A field for text that may hold line breaks, which an `input` would drop. It looks like one until there are any.
  Shift+Enter adds a line. Enter does too in text of several lines, and otherwise ends the entry, as in an `input`.
-->
<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLAttributes<HTMLElement>, 'oninput' | 'onchange'> {
    value: string;
    /** Offers a second line to text that has only one so far. */
    lines?: boolean;
    readonly?: boolean;
    placeholder?: string;
    list?: string;
    oninput?(text: string): void;
    onchange?(text: string): void;
  }

  let { value, lines = false, list, oninput, onchange, ...control }: Props = $props();
  // Once a textarea, it stays one: another element would lose the focus.
  let hadLines = false;
  const needsLines = (): boolean => (hadLines ||= lines || /[\r\n]/.test(value));
  const multiline = $derived(needsLines());

  type Edit = { currentTarget: HTMLInputElement | HTMLTextAreaElement };

  /** A browser gives every line break as `\n`. Text that came with Windows' line ends keeps them. */
  const textOf = ({ currentTarget }: Edit): string =>
    value.includes('\r\n') ? currentTarget.value.replaceAll('\n', '\r\n') : currentTarget.value;

  const handlers = {
    oninput: (event: Edit) => oninput?.(textOf(event)),
    onchange: (event: Edit) => onchange?.(textOf(event))
  };

  function enter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { key, shiftKey, ctrlKey, metaKey, isComposing, currentTarget } = event;
    if (key !== 'Enter' || shiftKey || ctrlKey || metaKey || isComposing || currentTarget.value.includes('\n')) return;
    event.preventDefault();
    if (textOf(event) !== value) onchange?.(textOf(event));
    currentTarget.form?.requestSubmit();
  }
</script>

{#if multiline}
  <textarea
    {...control}
    {...handlers}
    rows={Math.min(8, value.split('\n').length)}
    value={value.replace(/\r\n?/g, '\n')}
    onkeydown={enter}></textarea>
{:else}
  <input {...control} {...handlers} {value} {list} autocomplete="off" />
{/if}

<style>
  textarea {
    display: block;
    width: 100%;
    min-width: 0;
    max-height: calc(8lh + 14px);
    padding-block: calc((32px - 1lh) / 2);
    field-sizing: content;
    resize: none;
  }
</style>
