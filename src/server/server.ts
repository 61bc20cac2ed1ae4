import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { EXAMPLE_ORIGINS } from '$lib/examples';
import { fail } from '$lib/model/error';
import { CALL_HEADER, PRESET_FILE, PROXY_PATH, RESULT_HEADER } from '$lib/transport/proxy-protocol';
import { AllowList, isLoopback } from './allow-list';
import { codeOf, MAX_HEADER_BYTES, type Network } from './connection';
import { proxyHandler } from './proxy';
import { upstreamTransport } from './upstream';

export const MIN_TOKEN_LENGTH = 16;

export interface ServerOptions {
  host: string;
  port: number;
  /** The built app. */
  folder: string;
  /** Origins that the proxy may call, besides the examples' and both ends of each route. */
  allow: readonly string[];
  routes: ReadonlyMap<string, string>;
  /** Other origins at which this server is reached, or whose pages may use its proxy. */
  origins: readonly string[];
  token?: string;
  network?: Network;
}

/** Serves the app and the proxy from one origin. It never falls back to another port, whose storage would be empty. */
export async function startServer(options: ServerOptions): Promise<{ address: string; close(): Promise<void> }> {
  const { host, routes, network, token } = options;
  if (!isLoopback(host) && (token ?? '').length < MIN_TOKEN_LENGTH)
    fail('cli.needsToken', { length: MIN_TOKEN_LENGTH });
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES });
  await new Promise<void>((listening, failed) =>
    server.once('error', failed).listen(options.port, host, listening)
  ).catch((error) => {
    const [port, detail] = [String(options.port), codeOf(error)];
    return detail === 'EADDRINUSE' ? fail('cli.portTaken', { port }) : fail('cli.cannotListen', { host, port, detail });
  });

  const { port } = server.address() as AddressInfo;
  const originOf = (name: string): string =>
    new URL(`http://${name.includes(':') ? `[${name}]` : name}:${port}`).origin;
  const own = ['localhost', '127.0.0.1', '::1', host].map(originOf);
  const allowed = new AllowList([...EXAMPLE_ORIGINS, ...options.allow, ...[...routes].flat()]);
  const upstream = upstreamTransport({ routes, allowed, network });
  const app = guardedApp([...own, ...options.origins])
    .route(`/${PROXY_PATH}`, proxyHandler({ upstream, allowed: allowed.origins, token }))
    .get(`/${PRESET_FILE}`, (context) => context.json({ proxy: '.' }))
    .get('*', serveStatic({ root: options.folder }));
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  server.on('upgrade', (_, socket: Socket) =>
    socket.on('error', () => socket.destroy()).end('HTTP/1.1 403 Forbidden\r\n\r\n')
  );

  return {
    address: originOf(['127.0.0.1', '0.0.0.0', '::'].includes(host) ? 'localhost' : host),
    async close() {
      server.close().closeAllConnections();
      await upstream.close();
    }
  };
}

/** Checking Host defeats DNS rebinding, and checking Origin keeps other sites' pages out. */
function guardedApp(origins: string[]): Hono {
  const hosts = new Set(origins.map((origin) => new URL(origin).host));
  return new Hono()
    .use(async (context, next) => {
      const origin = context.req.header('origin');
      if (
        !hosts.has(context.req.header('host')?.toLowerCase() ?? '') ||
        (origin !== undefined && !origins.includes(origin))
      ) {
        return context.text('This host or origin is not known. List it with: loadbook serve --origin ORIGIN', 403);
      }
      await next();
      if (context.req.method === 'POST') return undefined;
      context.header('x-content-type-options', 'nosniff');
      context.header('x-frame-options', 'DENY');
      context.header(
        'cache-control',
        context.res.ok && context.req.path.includes('/immutable/') ? 'max-age=31536000, immutable' : 'no-cache'
      );
      return undefined;
    })
    .use(
      `/${PROXY_PATH}`,
      cors({
        origin: origins,
        allowMethods: ['POST'],
        allowHeaders: [CALL_HEADER, 'authorization'],
        exposeHeaders: [RESULT_HEADER],
        maxAge: 600
      })
    );
}
