import ReconnectingWebSocket from 'partysocket/ws';
import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { PING, PONG, RELAY_PATH } from './relay-frames';

const HEARTBEAT_MS = 15_000;

export interface LineEvents {
  onOpen(): void;
  onMessage(text: string): void;
  onClose(): void;
}

/** A connection to a relay that comes back by itself until it is closed. What is sent while it is down is dropped. */
export interface Line {
  send(text: string): void;
  close(): void;
}

export type Dial = (events: LineEvents) => Line;

/** Where the relay of a server listens. Tokens and rows cross it, so only this machine may be reached without TLS. */
export function relayUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol) || url.username || url.password)
    fail('sync.badAddress', { address: excerpt(address) || '—' });
  const secure = url.protocol.endsWith('s:');
  if (!secure && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    fail('sync.needsTls', { address: url.host });
  const path = url.pathname.replace(/\/(index\.html)?$/, '');
  return `${secure ? 'wss' : 'ws'}://${url.host}${path.endsWith(`/${RELAY_PATH}`) ? path : `${path}/${RELAY_PATH}`}`;
}

/** `WebSocket` stands in for the global one, which Node 20 lacks. */
export function socketDial(address: string, WebSocket?: unknown): Dial {
  const url = relayUrl(address);
  return (events) => {
    const socket = new ReconnectingWebSocket(url, undefined, {
      WebSocket,
      maxEnqueuedMessages: 0,
      minReconnectionDelay: 250,
      maxReconnectionDelay: 5000,
      connectionTimeout: 10_000
    });
    let silentBeats = 0;
    socket.onopen = () => {
      silentBeats = 0;
      events.onOpen();
    };
    socket.onclose = () => events.onClose();
    socket.onmessage = ({ data }) => {
      silentBeats = 0;
      if (typeof data === 'string' && data !== PONG) events.onMessage(data);
    };
    // A dead connection can look open for many minutes, as after a laptop's sleep.
    const heartbeat = setInterval(() => {
      if (socket.readyState !== socket.OPEN) return;
      if (++silentBeats > 3) socket.reconnect();
      else socket.send(PING);
    }, HEARTBEAT_MS);
    return {
      send: (text) => socket.send(text),
      close() {
        clearInterval(heartbeat);
        socket.onopen = socket.onclose = socket.onmessage = null;
        socket.close();
      }
    };
  };
}
