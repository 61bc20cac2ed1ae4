import { untrack } from 'svelte';
import { OWN_ZONE } from '$lib/core/time/own-zone';
import { hasClock } from '$lib/core/time/wall-clock';

let sources = $state.raw<(() => string | undefined)[]>([]);

/** The zone in which the page types and shows times: a notebook's on its own pages, else the workspace's. */
export function pageZone(): string {
  return sources.map((source) => source()).findLast((zone) => zone && hasClock(zone)) ?? OWN_ZONE;
}

/** Gives the page its zone for as long as the calling component lives. An inner component's comes first. */
export function showTimesIn(source: () => string | undefined): void {
  $effect.pre(() => {
    sources = [...untrack(() => sources), source];
    return () => queueMicrotask(() => (sources = sources.filter((each) => each !== source)));
  });
}
