const KEY = 'loadbook/announced';

/**
 * Shows a browser notification, where the user has allowed them, for each text whose key was not there the last time.
 * A trouble that ends and comes back is announced again. Tabs share the list, and a tag folds what two show at once.
 */
export function announce(subject: string, texts: ReadonlyMap<string, string>): void {
  const [key, keys] = [`${KEY}/${subject}`, JSON.stringify([...texts.keys()])];
  const stored = localStorage.getItem(key) ?? '[]';
  if (keys === stored) return;
  localStorage.setItem(key, keys);
  if (globalThis.Notification?.permission !== 'granted') return;
  const known = JSON.parse(stored) as string[];
  for (const [tag, body] of texts) if (!known.includes(tag)) void show(tag, body);
}

async function show(tag: string, body: string): Promise<void> {
  const options = { tag, body, icon: './icon-192.png' };
  try {
    new Notification('Loadbook', options).onclick = () => focus();
  } catch {
    // Android shows only those of a service worker.
    await (await navigator.serviceWorker.getRegistration())?.showNotification('Loadbook', options);
  }
}
