type FieldKey = KeyboardEvent & { currentTarget: HTMLInputElement };

/** A key handler for a field in which Enter has a job of its own, and so must not submit the form around it. */
export function onEnter(act?: (field: HTMLInputElement) => void): (event: FieldKey) => void {
  return (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    act?.(event.currentTarget);
  };
}
