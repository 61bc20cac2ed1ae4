import { isRepeatable, failedStatus } from '$lib/io/http/retry';
import type { HttpRequest } from '$lib/io/http/transport';
import type { RequestCell } from './spec';

export const ACCEPTED = { xml: 'application/xml, text/xml, */*;q=0.1', json: 'application/json, */*;q=0.1' };

/** The only `Accept` for JSON that MoySklad takes. It cannot be the usual one, since Express matches no type to it. */
const EXACT_JSON = 'application/json;charset=utf-8';

/** The `Accept` with which a cell's service has answered. */
const answered = new WeakMap<RequestCell, string>();

/**
 * Sends a call. If the service refuses the `Accept` that `replyFormat: json` stands for, tries the exact one. A call that
 * is not safe to repeat goes once: its status 400 may have come after it acted.
 */
export async function negotiated<T>(
  call: HttpRequest,
  cell: RequestCell,
  send: (call: HttpRequest) => Promise<T>
): Promise<T> {
  if (call.headers.accept !== ACCEPTED.json || !isRepeatable(call, cell)) return send(call);
  const sendWith = async (accept: string): Promise<T> => {
    const answer = await send({ ...call, headers: { ...call.headers, accept } });
    answered.set(cell, accept);
    return answer;
  };
  const known = answered.get(cell);
  if (known) return sendWith(known);
  return sendWith(ACCEPTED.json).catch((first) => {
    if (failedStatus(first) !== 400 && failedStatus(first) !== 406) throw first;
    return sendWith(EXACT_JSON).catch((second) => Promise.reject(failedStatus(second) === 406 ? first : second));
  });
}
