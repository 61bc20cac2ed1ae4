/** Tells whether an element is on the screen, now and at each change. `margin` pixels at the top and bottom do not count. */
export function watchSight(element: Element, tell: (inSight: boolean) => void, margin = 0): () => void {
  const observer = new IntersectionObserver((seen) => tell(seen.at(-1)!.isIntersecting), {
    rootMargin: `${-margin}px 0px`
  });
  observer.observe(element);
  return () => observer.disconnect();
}
