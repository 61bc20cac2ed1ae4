import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import staticAdapter from '@sveltejs/adapter-static';
import { writeServiceWorker } from './src/offline/write-service-worker.js';

const FOLDER = 'dist/app';

/**
 * With hash routing SvelteKit writes the page's links from the site's root, which fails under a sub-path.
 * This makes them relative, and renews the hash by which the security policy allows the script that holds some of them.
 * @returns {import('@sveltejs/kit').Adapter}
 */
function relocatableAdapter() {
  const adapter = staticAdapter({ pages: FOLDER });
  return {
    ...adapter,
    async adapt(builder) {
      await adapter.adapt(builder);
      const page = readFileSync(`${FOLDER}/index.html`, 'utf8').replaceAll('"/_app/', '"./_app/');
      const script = page.slice(page.indexOf('<script>') + '<script>'.length, page.indexOf('</script>'));
      const hash = createHash('sha256').update(script).digest('base64');
      writeFileSync(`${FOLDER}/index.html`, page.replace(/'sha256-[^']+'/, `'sha256-${hash}'`));
      writeServiceWorker(FOLDER);
    }
  };
}

/** @type {import('@sveltejs/kit').Config} */
export default {
  compilerOptions: { warningFilter: ({ filename }) => !filename?.includes('.svelte-kit') },
  kit: {
    adapter: relocatableAdapter(),
    router: { type: 'hash' },
    csp: {
      mode: 'hash',
      directives: {
        'default-src': ['self'],
        // Scripts run in QuickJS, which is WebAssembly.
        'script-src': ['self', 'wasm-unsafe-eval'],
        'style-src': ['self', 'unsafe-inline'],
        'img-src': ['self', 'data:'],
        'font-src': ['self', 'data:'],
        // A notebook may call any service, and the user chooses the proxy.
        'connect-src': ['*'],
        'object-src': ['none'],
        'base-uri': ['none'],
        'form-action': ['none']
      }
    }
  }
};
