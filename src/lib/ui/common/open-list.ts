const CHOOSING_KEY = /^(Arrow\w+|Page\w+|Home|End|\S)$/;

/** A key handler for a select whose options are actions. While it is closed, an arrow would take the next one at once. */
export function openList(event: KeyboardEvent & { currentTarget: HTMLSelectElement }): void {
  const { key, altKey, ctrlKey, metaKey, currentTarget: select } = event;
  if (altKey || ctrlKey || metaKey || !CHOOSING_KEY.test(key) || !select.showPicker) return;
  event.preventDefault();
  select.showPicker();
}
