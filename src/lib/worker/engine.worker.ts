// The worker's build takes Temporal from the global scope, so that a browser which has its own fetches no other.
if (!('Temporal' in globalThis)) await import('temporal-polyfill/global');
await import('./listen');

export {};
