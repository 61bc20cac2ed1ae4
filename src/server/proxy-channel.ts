import { WebSocketServer, type WebSocket } from 'ws';
import { callHead, CHANNEL_PATH, frameOf, MAX_CHANNEL_BODY, readFrame } from '$lib/transport/channel-protocol';
import { MAX_HEADER_BYTES } from './connection';
import { answerTo, type ProxyOptions } from './proxy';
import type { SocketService } from './server';

/** The proxy's calls over a WebSocket. Each one is checked as a POST is, token and all. */
export function proxyChannel(options: ProxyOptions): SocketService {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_CHANNEL_BODY + MAX_HEADER_BYTES });
  return {
    path: CHANNEL_PATH,
    upgrade: (request, socket, head) =>
      sockets.handleUpgrade(request, socket, head, (opened) =>
        serve(opened, `http://${request.headers.host}`, options)
      ),
    close: () => sockets.clients.forEach((socket) => socket.terminate())
  };
}

function serve(socket: WebSocket, origin: string, options: ProxyOptions): void {
  const underway = new Map<number, AbortController>();
  socket.binaryType = 'arraybuffer';
  socket.on('error', () => socket.terminate());
  socket.on('close', () => underway.forEach((call) => call.abort()));
  socket.on('message', async (data) => {
    const frame = readFrame(data, callHead);
    if (!frame) return socket.terminate();
    const { id, authorization, call } = frame.head;
    underway.get(id)?.abort();
    if (!call) return;
    const controller = new AbortController();
    underway.set(id, controller);
    const asked = { origin, authorization, call, body: async () => frame.body, signal: controller.signal };
    const { result, bytes } = await answerTo(asked, options);
    underway.delete(id);
    socket.send(frameOf({ id, result }, bytes));
  });
}
