import type { ClientInit } from '@sveltejs/kit';

/** The router throws on a stray `%` in the address, and would leave a blank page. */
export const init: ClientInit = () => {
  try {
    decodeURIComponent(location.hash);
  } catch {
    history.replaceState(null, '', location.hash.replaceAll('%', '_'));
  }
};
