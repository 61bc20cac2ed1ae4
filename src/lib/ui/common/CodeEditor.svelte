<!-- @component Text in CodeMirror, which loads when the first one is shown. -->
<script lang="ts">
  import type { Extension } from '@codemirror/state';
  import type { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import type { CodeLanguage } from './code-mirror';

  interface Props {
    value: string;
    label: string;
    language?: CodeLanguage;
    placeholder?: string;
    readonly?: boolean;
    invalid?: boolean;
    autofocus?: boolean;
    /** Its least height. */
    lines?: number;
    /** Further extensions, loaded with the editor. */
    extensions?: () => Promise<Extension>;
    view?: EditorView;
    onchange?(value: string): void;
  }

  let {
    value,
    label,
    language = 'text',
    placeholder = '',
    readonly = false,
    invalid = false,
    autofocus = false,
    lines = 1,
    extensions,
    view = $bindable(),
    onchange
  }: Props = $props();
  let show = $state.raw<(value: string) => void>();
  let frame: HTMLElement;

  // Derived, so that the editor is made again only when one of these really changes.
  const fixed = $derived(JSON.stringify([language, placeholder, readonly]));

  $effect(() => {
    void fixed;
    const made = untrack(make);
    return () => void made.then((old) => old.destroy());
  });
  $effect(() => show?.(value));
  $effect(() => view?.contentDOM.setAttribute('aria-label', label));
  $effect(() => view?.contentDOM.setAttribute('aria-invalid', String(invalid)));

  function changed(text: string): void {
    onchange?.(text);
    // CodeMirror makes a paste or a deletion by itself, with no event for the form around it.
    frame?.dispatchEvent(new Event('input', { bubbles: true }));
  }

  async function make(): Promise<EditorView> {
    const parent = frame;
    const options = {
      value,
      language,
      placeholder,
      readonly,
      ownHistory: !parent.closest('[data-undo]') || !!parent.closest('dialog')
    };
    const [{ codeView, showCode }, extra = []] = await Promise.all([import('./code-mirror'), extensions?.()]);
    const made = await codeView({ ...options, extensions: extra, onchange: changed });
    const focused = parent.contains(document.activeElement);
    parent.append(made.dom);
    if (focused || autofocus) made.focus();
    [view, show] = [made, (text) => showCode(made, text)];
    return made;
  }
</script>

<!-- The frame can hold the focus until the editor has loaded. -->
<div
  bind:this={frame}
  tabindex="-1"
  onfocus={() => view?.focus()}
  class={['code', { invalid }]}
  style:--code-height="{lines * 20 + 12}px"
>
  {#if !show}<pre>{value}</pre>{/if}
</div>

<style>
  .code {
    min-width: 0;
    border: 1px solid var(--line-strong);
    border-radius: 6px;
    background: var(--page);
  }
  .code:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .invalid {
    border-color: var(--bad);
  }
  pre {
    min-height: var(--code-height);
    max-height: 420px;
    padding: 6px 10px;
    overflow: hidden;
    font: 12.5px/1.6 var(--mono);
    white-space: pre-wrap;
  }
</style>
