import { once } from 'node:events';
import { Server, type AddressInfo } from 'node:net';
import { listen } from './servers';

/** A loopback service. `answer` gives a text, or `{status, headers, body}`; `received` lists what came. */
export async function startService(answer) {
  const received = [];
  const server = await listen(async (request, response) => {
    const { method, url, headers } = request;
    const call = { method, url, headers, body: Buffer.concat(await request.toArray()).toString() };
    received.push(call);
    const reply = await answer(call, new URL(url, server.address));
    const { status = 200, body = '', ...rest } = typeof reply === 'string' ? { body: reply, headers: {} } : reply;
    response.writeHead(status, rest.headers).end(body);
  });
  return { ...server, received };
}

/** A real SMTP server. It takes the login ann / letmein or none, and refuses the recipient nobody@example.com. */
export async function startMailServer() {
  const { SMTPServer } = await import('smtp-server');
  const letters = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 100,
    onAuth: ({ username, password }, _, done) =>
      password === 'letmein' ? done(null, { user: username }) : done(new Error('Wrong login')),
    onRcptTo: ({ address }, _, done) => done(address === 'nobody@example.com' ? new Error('No such user') : null),
    async onData(stream, { envelope, user }, done) {
      const text = Buffer.concat(await stream.toArray()).toString();
      letters.push({ from: envelope.mailFrom.address, to: envelope.rcptTo.map(({ address }) => address), user, text });
      done();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { letters, port: (server.server.address() as AddressInfo).port, close: () => server.close() };
}

/** A real FTP server over a folder. It takes anonymous logins, and ann with the password letmein. */
export async function startFtpServer(root) {
  const { FtpServer } = await import('@electerm/ftp-srv');
  const [logins, silent] = [[], () => undefined];
  const log = { child: () => log, trace: silent, debug: silent, info: silent, warn: silent, error: silent };
  const server = new FtpServer({ url: 'ftp://127.0.0.1:0', pasv_url: '127.0.0.1', endOnProcessSignal: false, log });
  server.on('login', ({ username, password }, resolve, reject) => {
    logins.push(username);
    if (username === 'anonymous' || password === 'letmein') resolve({ root });
    else reject(new Error('Wrong login'));
  });
  await server.listen();
  // The package would open its data ports on every interface, at numbers that another test may take first.
  const { listen: bind } = Server.prototype;
  Server.prototype.listen = function (...args) {
    return bind.apply(this, typeof args[1] === 'function' ? [0, '127.0.0.1', args[1]] : args);
  };
  const close = () => ((Server.prototype.listen = bind), server.close());
  return { logins, address: `ftp://127.0.0.1:${server.server.address().port}`, close };
}
