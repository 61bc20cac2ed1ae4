import { fileURLToPath } from 'node:url';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { forwardProxiesIn } from '../server/forward-proxy';
import { startServer } from '../server/server';
import { MAIL_OPTIONS, mailServer } from './environment';
import { HomeFile } from './home';
import { DEFAULT_PORT, origin, readArguments, routes } from './options';
import { commandRelay, RELAY_OPTIONS } from './relay';
import { worded } from './terminal';

export async function serveCommand(args: string[]): Promise<void> {
  const { values } = readArguments({
    args,
    options: {
      port: { type: 'string', default: DEFAULT_PORT },
      host: { type: 'string', default: '127.0.0.1' },
      allow: { type: 'string', multiple: true },
      route: { type: 'string', multiple: true },
      'plain-ftp': { type: 'string', multiple: true },
      origin: { type: 'string', multiple: true },
      ...MAIL_OPTIONS,
      ...RELAY_OPTIONS
    }
  });
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) fail('cli.badPort');
  const relay = await commandRelay(values);
  const { address } = await startServer({
    host: values.host,
    port: Number(values.port),
    // The build puts this file in dist/cli, beside dist/app.
    folder: fileURLToPath(new URL('../app', import.meta.url)),
    allow: (values.allow ?? []).map(origin),
    originsFile: new HomeFile('allowed-origins', process.env),
    proxies: forwardProxiesIn(process.env),
    routes: routes(values.route),
    origins: (values.origin ?? []).map(origin),
    plainFtp: values['plain-ftp']?.map(origin),
    mail: mailServer(values, process.env),
    relay,
    token: process.env.LOADBOOK_PROXY_TOKEN || undefined,
    onToken: (token) => console.log(worded(message('cli.madeToken', { token })))
  });
  await relay.listensAt?.(address);
  console.log(worded(message('cli.serving', { address })));
}
