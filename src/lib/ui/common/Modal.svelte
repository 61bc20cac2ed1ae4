<!-- @component
  A modal that is open for as long as it is mounted. With `onsubmit`, Enter and a plain button submit it.
-->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onMount, type Snippet } from 'svelte';
  import { t } from '../preferences.svelte';

  interface Props {
    title: string;
    /** In pixels, where the screen allows. */
    width?: number;
    onclose(): void;
    /** Called in place of `onclose` where Escape or the corner button would lose work. */
    ondiscard?(): void;
    /** Whether closing would lose work. By default, whether anything but a search was entered for `onsubmit`. */
    edited?: boolean;
    onsubmit?(): void;
    children: Snippet;
    actions?: Snippet;
    /** Ends the actions with Cancel, which closes it, and this button. */
    submitButton?: { label: string; disabled: boolean; danger?: boolean };
  }

  let {
    title,
    width = 460,
    onclose,
    ondiscard = onclose,
    edited,
    onsubmit,
    children,
    actions,
    submitButton
  }: Props = $props();
  let dialog: HTMLDialogElement;
  let entered = $state(false);
  const unsaved = $derived(edited ?? (entered && onsubmit !== undefined));

  onMount(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus();
  });

  function noteEntry({ target }: Event): void {
    const control = target as HTMLElement;
    entered ||= control.closest('dialog') === dialog && !control.matches('[type="search"]');
  }

  function dismiss(): void {
    if (unsaved) ondiscard();
    else onclose();
  }

  function cancel(event: Event): void {
    if (!unsaved || event.target !== dialog || !event.cancelable) return;
    event.preventDefault();
    dismiss();
  }

  /** A browser lets a page refuse Escape only once in a row. */
  function closed(): void {
    if (unsaved) dialog.showModal();
    dismiss();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    event.stopPropagation();
    onsubmit?.();
  }
</script>

<dialog bind:this={dialog} oncancel={cancel} onclose={closed} aria-label={title} style:width="min({width}px, 94vw)">
  <form onsubmit={submit} oninput={noteEntry} novalidate>
    <h2>{title}</h2>
    {@render children()}
    {#if actions || submitButton}
      <div class="row actions">
        {@render actions?.()}
        {#if submitButton}
          {const { label, disabled, danger } = $derived(submitButton)}
          <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
          <button class={['button primary', { danger }]} {disabled}>{label}</button>
        {/if}
      </div>
    {/if}
    <!-- Last, so that the focus starts in the content. -->
    <button type="button" class="button quiet close" aria-label={t('app.close')} onclick={dismiss}>
      <X size={16} />
    </button>
  </form>
</dialog>

<style>
  dialog {
    max-width: none;
    max-height: 92dvh;
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--page);
    box-shadow: 0 20px 60px #0003;
    color: var(--text);
    font-size: 14px;
    font-weight: 400;
    text-align: left;
    white-space: normal;
  }
  dialog::backdrop {
    background: #0006;
  }
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  h2 {
    padding-right: 32px;
    font-size: 16px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .actions {
    justify-content: end;
    margin-top: 6px;
  }
  .close {
    position: absolute;
    top: 16px;
    right: 14px;
  }
</style>
