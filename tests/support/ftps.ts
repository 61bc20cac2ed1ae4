import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { createSecureContext, TLSSocket } from 'node:tls';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './folders';

export const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

const NEW_CERTIFICATE =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -keyout key.pem -out cert.pem';

/** A key and its certificate, which is also in `file`. */
export function selfSigned(name) {
  const { root, path } = temporaryFolder();
  spawnSync('openssl', [...NEW_CERTIFICATE.split(' '), '-subj', `/CN=${name}`], { cwd: root });
  return { key: readFileSync(path('key.pem')), cert: readFileSync(path('cert.pem')), file: path('cert.pem') };
}

/**
 * Enough of an FTP server to give one file, with explicit TLS under a self-signed `certificate` if `tls`. Each of
 * `commands`, and the file, begins with how it travelled: `clear` or `TLS`.
 */
export async function startFtpsServer({ tls }) {
  const { file, ...keys } = selfSigned('localhost');
  const secureContext = createSecureContext(keys);
  const secured = (socket) => new TLSSocket(socket, { isServer: true, secureContext }).on('error', () => {});
  const commands = [];

  async function listen(onSocket) {
    const server = createServer((socket) => onSocket(socket.on('error', () => {}))).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    return (server.address() as AddressInfo).port;
  }

  function talk(control: Socket, way: string) {
    const say = (line) => control.write(`${line}\r\n`);
    let [data, protection]: [Promise<Socket>?, string?] = [];
    control.on('data', async (chunk) => {
      const line = String(chunk).trim();
      commands.push(`${way} ${line}`);
      if (line === 'PROT P') protection = 'TLS';
      if (line === 'AUTH TLS' && tls) {
        say('234 Go on');
        talk(secured(control.removeAllListeners('data')), 'TLS');
      } else if (line === 'EPSV') {
        data = new Promise((resolve) => void listen(resolve).then((port) => say(`229 Passive (|||${port}|)`)));
      } else if (line.startsWith('RETR')) {
        say('150 Sending');
        (protection ? secured(await data) : await data).end(`${protection ?? 'clear'} file`, () => say('226 Sent'));
      } else
        say({ AUTH: '502 No TLS', FEAT: '502 No', USER: '331 Password', PASS: '230 In' }[line.slice(0, 4)] ?? '200 OK');
    });
  }

  const port = await listen((socket) => (socket.write('220 Welcome\r\n'), talk(socket, 'clear')));
  return { port, commands, certificate: file };
}
