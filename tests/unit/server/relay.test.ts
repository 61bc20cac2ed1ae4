import { once } from 'node:events';
import { addChannel, changeAccess, readAccess, revokeChannel } from '$lib/services/sync/domain/access';
import { readInvitation } from '$lib/services/sync/protocol/invitation';
import { socketDial } from '$lib/services/sync/protocol/line';
import { syncOnce } from '$lib/services/sync/runner/pass';
import { Publisher } from '$lib/services/sync/domain/publisher';
import { RemoteLink } from '$lib/services/sync/protocol/remote-link';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { startRelay } from '../../../src/server/relay';
import { startServer } from '../../../src/server/server';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { failureOf } from '../../support/harness';
import { startLoadbook } from '../../support/servers';
import { CONTACT, itemOf, settingOf, Site } from '../../support/sync';

const GRANT = { tables: ['Contact'], writable: false };
const APP = 'https://app.example';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const reaches = (party, state) => eventually(() => expect(party.status.state).toBe(state));
const closing = (party) => (onTestFinished(() => party.close()), party);

async function relay({ port = 0, origins = [] } = {}) {
  const options = {
    host: '127.0.0.1',
    port,
    folder: temporaryFolder().root,
    allow: [],
    routes: new Map(),
    origins: []
  };
  const server = closing(await startServer({ ...options, relay: startRelay(origins) }));
  return { ...server, address: server.address.replace('localhost', '127.0.0.1') };
}

async function publish(address, site) {
  const { key } = await changeAccess(site.workspace);
  const publisher = closing(new Publisher(site.workspace, socketDial(address, WebSocket), 'north', key));
  await reaches(publisher, 'connected');
  return publisher;
}

const visit = (address, token, onChange = () => {}) =>
  closing(new RemoteLink(socketDial(address, WebSocket), { domain: 'north', token }, onChange));

/** The HTTP status of an upgrade with these headers. */
async function upgrade(address, headers) {
  const socket = new WebSocket(`${address}/relay`, { headers }).on('error', () => {});
  const [response] = await Promise.race([
    once(socket, 'upgrade'),
    once(socket, 'unexpected-response').then(([, reply]) => [reply])
  ]);
  socket.terminate();
  return response.statusCode;
}

test('a wrong token hears the same as with no domain at all: nothing', async () => {
  const [{ address }, owner] = [await relay(), await Site.with([CONTACT])];
  const token = await addChannel(owner.workspace, 'South', GRANT);
  const publisher = await publish(address, owner);
  const socket = new WebSocket(`${address}/relay`);
  const heard = [];
  socket.on('message', (data) => heard.push(String(data)));
  await once(socket, 'open');
  socket.send(JSON.stringify({ domain: 'north', token: `${token.slice(0, -1)}x` }));
  await reaches(visit(address, token), 'connected');
  socket.send(JSON.stringify({ id: 1, call: 'describe', request: { asks: [] } }));
  const guest = visit(address, token);
  await reaches(guest, 'connected');
  publisher.close();
  await eventually(() => expect(guest.status.state).not.toBe('connected'));
  socket.send('ping');
  await eventually(() => expect(heard).toEqual(['pong']));
});

test('a revoked token fails at its next question, and is told why whenever it comes', async () => {
  const [{ address }, owner] = [await relay(), await Site.with([CONTACT])];
  const token = await addChannel(owner.workspace, 'South', GRANT);
  const guest = visit(address, token);
  await publish(address, owner);
  await reaches(guest, 'connected');
  await revokeChannel(owner.workspace, (await readAccess(owner.workspace)).channels[0].id);
  expect(await failureOf(() => guest.call('describe', { asks: [] }))).toContain('not connected');
  await reaches(guest, 'revoked');
  await reaches(visit(address, token), 'revoked');
});

test('whoever publishes the same name first after a restart gets none of its guests', async () => {
  const [first, owner, namesake] = [await relay(), await Site.with([CONTACT]), await Site.with([CONTACT])];
  const guest = visit(first.address, await addChannel(owner.workspace, 'South', GRANT));
  const publisher = await publish(first.address, owner);
  await reaches(guest, 'connected');
  publisher.close();
  await first.close();

  const { address } = await relay({ port: Number(new URL(first.address).port) });
  const heard = [];
  const { key } = await changeAccess(namesake.workspace);
  const line = closing(
    socketDial(
      address,
      WebSocket
    )({
      onOpen: () => line.send(JSON.stringify({ domain: 'north', key })),
      onMessage: (text) => heard.push(text.trim()),
      onClose() {}
    })
  );
  await eventually(() => expect(heard).toEqual(['ready']));
  await publish(address, owner);
  await reaches(guest, 'connected');
  expect((await guest.call('describe', { asks: [] })).replica).toBe(owner.workspace.head.replica);
  expect(heard).toEqual(['ready']);
});

test('from elsewhere the relay needs TLS and a listed origin, which gets no use of the proxy', async () => {
  const [open, closed] = [await relay({ origins: [APP] }), await relay()];
  const secure = { 'x-forwarded-proto': 'https', 'x-forwarded-for': '192.0.2.1' };
  expect(await upgrade(open.address, { host: 'app.example', origin: APP, ...secure })).toBe(101);
  expect(await upgrade(open.address, { host: 'app.example', origin: APP })).toBe(403);
  expect(await upgrade(open.address, { host: 'app.example', origin: 'https://other.example', ...secure })).toBe(403);
  expect(await upgrade(closed.address, secure)).toBe(403);
  expect((await fetch(`${open.address}/proxy`, { method: 'POST', headers: { origin: APP } })).status).toBe(403);
});

test('serve holds a file as a domain, and follows what other processes do to it', async () => {
  const file = ['--workspace', temporaryFolder().path('hub.db')];
  const { stdout } = await command(['channel', 'add', 'South', '--table', 'Contact', '--write', ...file]);
  const server = closing(await startLoadbook([...file, '--domain', 'north']));
  const hub = visit(server.address.replace('localhost', '127.0.0.1'), stdout.trim());
  await reaches(hub, 'connected');

  const [a, b] = [await Site.with([CONTACT]), await Site.with()];
  await a.add('Contact', { email: 'ann' });
  await syncOnce({ ...settingOf(a, a, [itemOf('Contact')]), destination: hub }, { retry: false });
  await syncOnce({ ...settingOf(b, b, [itemOf('Contact')]), source: hub }, { retry: false });
  expect(await b.rows('Contact')).toEqual([['ann', null, null]]);

  expect((await command(['channel', 'revoke', 'South', ...file])).code).toBe(0);
  await reaches(hub, 'revoked');

  const invite = async (...args) => {
    const { stdout, stderr } = await command(['channel', 'add', '--table', 'Contact', ...args, ...file]);
    return { ...stderr.split('\n').map(readInvitation).find(Boolean), printed: stdout.trim() };
  };
  const served = await invite('West');
  expect(served).toMatchObject({ token: served.printed, domain: 'north', serverAddress: server.address });
  const named = await invite('East', '--domain', 'Hub', '--address', 'https://sync.example');
  expect(named).toMatchObject({ token: named.printed, domain: 'hub', serverAddress: 'https://sync.example' });
});
