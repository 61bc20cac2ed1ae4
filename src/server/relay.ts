import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { PING, RELAY_PATH } from '$lib/services/sync/protocol/relay-frames';
import { isLocal } from './access';
import type { Lease } from './memory-budget';
import { Rooms } from './relay-rooms';
import type { SocketService } from './socket-service';

const MAX_FRAME_BYTES = 64 * 1024 * 1024;
const MAX_BYTES_BEFORE_GREETING = 8 * 1024;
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

  /** ws hands over only whole messages, so the one that is arriving is measured on the `wire` beneath it. */
  function seat(socket: WebSocket, wire: Duplex, lease: Lease): void {
    let [greeted, arriving] = [false, 0];
    // One who is dropped for want of room, or for falling far behind, catches up from its database when it is back.
    const account = (): void => {
      const overLimit = greeted ? socket.bufferedAmount > 2 * MAX_FRAME_BYTES : arriving > MAX_BYTES_BEFORE_GREETING;
      if (overLimit || !lease.resize(arriving + socket.bufferedAmount)) socket.terminate();
    };
    const { hear, leave } = rooms.accept({
      send: (text) => (socket.send(text, account), account()),
      close: () => socket.terminate()
    });
    wire.prependListener('data', (chunk: Buffer) => (arriving += chunk.length)).on('data', account);
    socket.on('message', (data) => {
      const text = String(data);
      // Any other first message is the greeting, or ends the connection.
      greeted ||= text !== PING;
      if (greeted) arriving = 0;
      hear(text);
    });
    socket.on('pong', () => silent.delete(socket));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => (leave(), lease.end()));
  }

  return {
    path: RELAY_PATH,
    origins,
    rooms,
    upgrade(request, socket, head, budget) {
      const allowed = isLocal(request) || (origins.length > 0 && request.headers['x-forwarded-proto'] === 'https');
      if (!allowed) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      else if (sockets.clients.size >= MAX_CONNECTIONS) socket.end('HTTP/1.1 503 Service Unavailable\r\n\r\n');
      else sockets.handleUpgrade(request, socket, head, (opened) => seat(opened, socket, budget.lease()));
    },
    close() {
      clearInterval(heartbeat);
      for (const socket of sockets.clients) socket.terminate();
    }
  };
}
