const CONTROLS =
  ':is(a[href], button, summary, input, select, textarea, [tabindex]):not([tabindex="-1"], .danger, .delete)';
const FIELDS = 'input, select, textarea, [contenteditable]';

/** Where a control stood when it took the focus. */
interface Place {
  control: HTMLElement;
  /** The dialog or popover that it is in. */
  layer: Element | null;
  /** Its ancestors from the nearest, each with the position of the child that leads to it. */
  trail: [HTMLElement, number][];
}

/** The last place on the page, and in each dialog or popover above it. */
let places: Place[] = [];
/** The element that holds the focus in place of a control. */
let holder: HTMLElement | undefined;

/** For a new page, to which the old one's places mean nothing. */
export function forgetFocus(): void {
  places = [];
}

export function focusMain(): void {
  forgetFocus();
  const main = document.querySelector('main');
  if (main) hold(main);
}

/**
 * A browser drops the focus when its control is removed or disabled. This hands it to the nearest control that is left,
 * or holds it beside a disabled one until that is back. It waits a frame, so that a page's own choice comes first.
 */
export function keepFocus(): () => void {
  let frame = 0;
  const observer = new MutationObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(recover);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled', 'inert', 'hidden'] });
  addEventListener('focusin', remember);
  return () => {
    observer.disconnect();
    removeEventListener('focusin', remember);
  };
}

const isOpen = ({ layer }: Place): boolean => !layer || layer.matches(':modal, :popover-open');

function remember({ target: control }: FocusEvent): void {
  if (!(control instanceof HTMLElement) || control === holder) return;
  const layer = control.closest('dialog, [popover]');
  const trail: Place['trail'] = [];
  for (let child = control; child.parentElement; child = child.parentElement)
    trail.push([child.parentElement, [...child.parentElement.children].indexOf(child)]);
  places = [...places.filter((place) => place.layer !== layer && isOpen(place)), { control, layer, trail }];
}

function recover(): void {
  const place = places.findLast(isOpen);
  const active = document.activeElement;
  if (!place || ![document.body, holder, place.control].some((each) => each === active)) return;
  const { control, trail } = place;
  if (!control.isConnected) {
    trail.some(([parent, at]) => neighbours(parent, at).some(take) || (parent.matches('main') && hold(parent)));
  } else if (control.closest(':disabled, [inert], [hidden]')) {
    // Not on a neighbour, where a second Enter would do something else.
    if (active !== holder) trail.some(([parent]) => hold(parent));
  } else if (active === holder || place !== places.at(-1)) {
    // A dialog gives the focus back itself, but cannot when two close at once.
    take(control);
  } else if (active === document.body) forgetFocus();
}

/** The controls from this position on, and then those before it. A touch screen would open its keyboard for a field. */
function neighbours(parent: HTMLElement, at: number): HTMLElement[] {
  if (!parent.isConnected) return [];
  const children = [...parent.children] as HTMLElement[];
  const touch = matchMedia('(pointer: coarse)').matches;
  return [...children.slice(at), ...children.slice(0, at).reverse()]
    .flatMap((child) => [child, ...child.querySelectorAll<HTMLElement>(CONTROLS)])
    .filter((each) => each.matches(CONTROLS) && !(touch && each.matches(FIELDS)));
}

function take(element: HTMLElement): boolean {
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** Focuses an element that is no control, and leaves it as it was once the focus moves on. */
function hold(element: HTMLElement): boolean {
  if (element.hasAttribute('tabindex')) return take((holder = element));
  const release = (): void => {
    // The window's loss of the focus is a blur too.
    if (document.activeElement === element) return;
    element.removeAttribute('tabindex');
    element.removeEventListener('blur', release);
    if (holder === element) holder = undefined;
  };
  holder = element;
  element.tabIndex = -1;
  element.addEventListener('blur', release);
  if (take(element)) return true;
  release();
  return false;
}
