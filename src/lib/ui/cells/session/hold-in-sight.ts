const SETTLING_MS = 1500;

/** Cells that were just drawn fill in their forms and outputs later, which would push this one off the screen. */
export function holdInSight(cell: HTMLElement | null): void {
  const observer = new ResizeObserver(() => {
    if (cell === document.activeElement) cell?.scrollIntoView({ block: 'start' });
  });
  observer.observe(cell?.closest('main') ?? document.body);
  setTimeout(() => observer.disconnect(), SETTLING_MS);
}
