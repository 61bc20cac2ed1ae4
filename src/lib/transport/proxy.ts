import type { Letter } from './letter';
import { CALL_HEADER, decodeHeader, encodeHeader, PROXY_PATH, proxyResult, RESULT_HEADER } from './proxy-protocol';
import type { ProxyCall, ProxyResult } from './proxy-protocol';
import { CallError, readBody, type Call, type Transport } from './transport';

export interface ProxyAddress {
  /** The address that `loadbook serve` prints. */
  address: string;
  token: string;
  appOrigin: string;
}

export function proxyTransport(proxy: ProxyAddress): Transport {
  return {
    paced: true,
    async send({ url, method, headers, body, confined }, signal, once) {
      const { result, bytes } = await ask(proxy, { url, method, headers, once, confined }, body, signal);
      if ('status' in result) return { ...result, bytes };
      throw new CallError('notProxy', proxy.address, '200');
    }
  };
}

export async function mailByProxy(proxy: ProxyAddress, letter: Letter, signal: AbortSignal): Promise<void> {
  const { result } = await ask(proxy, { mail: true }, new TextEncoder().encode(JSON.stringify(letter)), signal);
  if (!('mailed' in result)) throw new CallError('notProxy', proxy.address, '200');
}

/** Proves that the proxy answers this page and takes the token. Gives the origins that it may call. */
export async function pingProxy(proxy: ProxyAddress, signal: AbortSignal): Promise<string[]> {
  const { result } = await ask(proxy, { ping: true }, undefined, signal);
  if ('allowed' in result) return result.allowed;
  throw new CallError('notProxy', proxy.address, '200');
}

/** Its advice has the options with which `loadbook serve` would answer this page at that address. */
export function proxyDown(address: string, appOrigin: string): CallError {
  const { port, origin } = new URL(address);
  const options = [port && `--port ${port}`, (!port || origin !== appOrigin) && `--origin ${appOrigin}`];
  return new CallError('proxyDown', address, options.filter(Boolean).join(' '));
}

async function ask(
  { address, token, appOrigin }: ProxyAddress,
  call: ProxyCall,
  body: Call['body'],
  signal: AbortSignal
): Promise<{ result: ProxyResult; bytes: Uint8Array<ArrayBuffer> }> {
  const headers = {
    [CALL_HEADER]: encodeHeader(call),
    ...(token && { authorization: `Bearer ${encodeURIComponent(token)}` })
  };
  const endpoint = `${address.replace(/\/+$/, '')}/${PROXY_PATH}`;
  try {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers,
      body,
      signal,
      credentials: 'omit',
      redirect: 'error'
    });
    const bytes = await readBody(response.body, address);
    const result = decodeHeader(response.headers.get(RESULT_HEADER), proxyResult);
    if (!result) throw new CallError('notProxy', address, String(response.status));
    if ('failure' in result) throw new CallError(result.failure, result.origin, result.detail);
    return { result, bytes };
  } catch (error) {
    throw error instanceof CallError ? error : proxyDown(address, appOrigin);
  }
}
