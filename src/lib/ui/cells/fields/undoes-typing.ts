/** For an input that is set once the typing ends: until then, Undo takes back the typing and not the notebook's last edit. */
export function undoesTyping(value: string): (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => void {
  return (event) => {
    const { ctrlKey, metaKey, code, currentTarget } = event;
    if ((ctrlKey || metaKey) && code === 'KeyZ' && currentTarget.value !== value) event.stopPropagation();
  };
}
