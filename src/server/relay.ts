import type { IncomingMessage } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { RELAY_PATH } from '$lib/sync/relay-frames';
import { isLoopback } from './allow-list';
import { Rooms } from './relay-rooms';
import type { SocketService } from './server';

const MAX_FRAME_BYTES = 64 * 1024 * 1024;
const MAX_CONNECTIONS = 2000;
const HEARTBEAT_MS = 60_000;

/**
 * The sync relay. `origins` are those of the apps, and of the relay itself, that are not on this machine. `serve` has
 * no TLS of its own, so a connection from elsewhere must come through a front end that says it was encrypted.
 */
export function startRelay(origins: readonly string[]): SocketService & { rooms: Rooms } {
  const rooms = new Rooms();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  const silent = new WeakSet<WebSocket>();
  const heartbeat = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket)) socket.terminate();
      else socket.ping();
      silent.add(socket);
    }
  }, HEARTBEAT_MS).unref();

  function seat(socket: WebSocket): void {
    const { hear, leave } = rooms.accept({
      // A reader that has fallen this far behind is dropped, and catches up from its database when it is back.
      send: (text) => (socket.bufferedAmount > 2 * MAX_FRAME_BYTES ? socket.terminate() : socket.send(text)),
      close: () => socket.terminate()
    });
    socket.on('message', (data) => hear(String(data)));
    socket.on('pong', () => silent.delete(socket));
    socket.on('error', () => socket.terminate());
    socket.on('close', leave);
  }

  return {
    path: RELAY_PATH,
    origins,
    rooms,
    upgrade(request, socket, head) {
      const allowed = isLocal(request) || (origins.length > 0 && request.headers['x-forwarded-proto'] === 'https');
      if (!allowed) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      else if (sockets.clients.size >= MAX_CONNECTIONS) socket.end('HTTP/1.1 503 Service Unavailable\r\n\r\n');
      else sockets.handleUpgrade(request, socket, head, seat);
    },
    close() {
      clearInterval(heartbeat);
      for (const socket of sockets.clients) socket.terminate();
    }
  };
}

/** A front end on this machine connects from loopback too, but passes on the public name, or says whom it forwards. */
function isLocal({ socket, headers }: IncomingMessage): boolean {
  const host = (headers.host ?? '').replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  const forwarded = ['forwarded', 'x-forwarded-for', 'x-forwarded-proto'].some((name) => name in headers);
  return !forwarded && isLoopback(host.toLowerCase()) && isLoopback(socket.remoteAddress ?? '');
}
