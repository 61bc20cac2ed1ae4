import type { ClipboardTexts } from '$lib/io/formats/clipboard/read';

/** Takes a paste that is meant for the page. One in a field, an editor or a dialog is left to that. */
export function takePaste(event: ClipboardEvent): ClipboardTexts | undefined {
  const elsewhere = 'input:not([type="checkbox"], [type="radio"]), textarea, [contenteditable], dialog, [popover]';
  const plain = event.clipboardData?.getData('text/plain');
  if (!plain || event.defaultPrevented || document.activeElement?.closest(elsewhere)) return undefined;
  if (document.querySelector('dialog[open]')) return undefined;
  event.preventDefault();
  return { plain, html: event.clipboardData!.getData('text/html') };
}
