import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { MemoryBudget } from './memory-budget';

/** Takes the WebSocket upgrades at `/PATH` and below. Host and Origin are checked before it is called; tokens are its own. */
export interface SocketService {
  path: string;
  /** Known for these upgrades alone: being listed here gives no use of the proxy. */
  origins?: readonly string[];
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer, budget: MemoryBudget): void;
  close(): void | Promise<void>;
}
