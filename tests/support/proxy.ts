import { once } from 'node:events';
import { request as httpRequest, type RequestListener } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { proxyTransport } from '$lib/io/http/proxy/proxy';
import { startServer, type ServerOptions } from '../../src/server/server';
import { temporaryFolder } from './folders';
import { listen } from './servers';

/** ipaddr.js counts it as public. It is only ever compared: nothing connects to it. */
export const PUBLIC = '93.184.216.34';

type Setup = Partial<ServerOptions> & { handler?: RequestListener; dns?: Record<string, string[]> };

/**
 * The app's server, on a made-up network. Each name has the addresses in `dns`, or a public one, and every connection
 * ends at one loopback service, which answers with `handler`. So nothing leaves the machine, even past a broken guard.
 */
export async function startProxy({ handler, dns = {}, ...options }: Setup = {}) {
  const [received, connections] = [[], []];
  const service = await listen(async (request, response) => {
    const { method, url, headers } = request;
    received.push({ method, url, headers, body: Buffer.concat(await request.toArray()) });
    if (handler) handler(request, response);
    else response.end('ok');
  });
  const network = {
    resolve: async (name) => (dns[name] ?? [PUBLIC]).map((address) => ({ address, family: 4 })),
    async connect({ hostname }, addresses) {
      connections.push([hostname, ...addresses.map(({ address }) => address)]);
      const socket = connect(Number(new URL(service.address).port), '127.0.0.1');
      await once(socket, 'connect');
      return socket;
    }
  };
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    folder: temporaryFolder().root,
    allow: ['http://a.test'],
    routes: new Map(),
    origins: [],
    ...options,
    network
  });
  onTestFinished(async () => {
    await server.close();
    service.close();
  });
  const address = server.address.replace('localhost', '127.0.0.1');
  const transport = proxyTransport({ address, token: options.token ?? '', appOrigin: address });
  return {
    address,
    received,
    connections,
    send: (url, { signal = new AbortController().signal, once = false, ...call } = {}) =>
      transport.send({ url, method: 'GET', headers: {}, ...call }, signal, once),
    /** A request with exactly this path and these headers, which fetch would tidy or refuse. */
    async raw(method, path, headers = {}) {
      const [response] = await once(httpRequest(address, { method, path, headers, agent: false }).end(), 'response');
      const text = Buffer.concat(await response.toArray()).toString();
      return { status: response.statusCode, headers: response.headers, text };
    }
  };
}
