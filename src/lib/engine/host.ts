import type { Sandbox } from '$lib/sandbox/sandbox';
import type { Pacer } from '$lib/transport/pacer';
import type { Transport } from '$lib/transport/transport';

/** What the place where the engine runs gives it: the worker, the command or a test. */
export interface Host {
  transport: Transport;
  /** Its clock is the run's clock. */
  pacer: Pacer;
  sandbox?: Sandbox;
}
