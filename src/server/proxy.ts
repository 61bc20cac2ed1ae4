import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { timingSafeEqual } from 'hono/utils/buffer';
import { excerpt } from '$lib/messages/message';
import { letterSchema, type Mailer } from '$lib/transport/letter';
import {
  CALL_HEADER,
  carriedHeaders,
  decodeHeader,
  encodeHeader,
  proxyCall,
  RESULT_HEADER,
  type ProxyResult
} from '$lib/transport/proxy-protocol';
import { CallError, MAX_TIMEOUT_SECONDS, readBody, sendWithin, type Transport } from '$lib/transport/transport';

export const MIN_TOKEN_LENGTH = 16;

export interface ProxyOptions {
  /** Enforces the list of origins, on redirects too. */
  upstream: Transport;
  allowed: ReadonlySet<string>;
  /** The origins whose pages may read its answers. */
  origins: string[];
  token?: string;
  mail?: Mailer;
}

/** The CORS proxy. It logs nothing. The app around it has already checked Host and Origin. */
export function proxyHandler({ upstream, allowed, origins, token, mail }: ProxyOptions): Hono {
  return new Hono()
    .use(
      cors({
        origin: origins,
        allowMethods: ['POST'],
        allowHeaders: [CALL_HEADER, 'authorization'],
        exposeHeaders: [RESULT_HEADER],
        maxAge: 600
      })
    )
    .post('/', async ({ req }) => {
      try {
        if (
          token &&
          !(await timingSafeEqual(req.header('authorization') ?? '', `Bearer ${encodeURIComponent(token)}`))
        ) {
          return failure(401, new CallError('token', ''));
        }
        const call = decodeHeader(req.header(CALL_HEADER), proxyCall);
        if (!call) return failure(400, new CallError('invalid', new URL(req.url).origin, CALL_HEADER));
        if ('ping' in call) return answer(200, { allowed: [...allowed] });
        if ('mail' in call) {
          if (!mail) throw new CallError('noMail', '');
          const { origin } = new URL(req.url);
          const text = new TextDecoder().decode(await readBody(req.raw.body, origin));
          const letter = letterSchema.safeParse(JSON.parse(text));
          if (!letter.success) return failure(400, new CallError('invalid', origin, 'mail'));
          await mail(letter.data, req.raw.signal);
          return answer(200, { mailed: true });
        }
        const body = await readBody(req.raw.body, new URL(call.url).origin);
        const { once, ...sent } = { ...call, body: body.length > 0 ? body : undefined };
        const { bytes, ...reply } = await sendWithin(MAX_TIMEOUT_SECONDS, upstream, sent, req.raw.signal, once);
        return answer(200, { ...reply, headers: carriedHeaders(reply.headers) }, bytes);
      } catch (error) {
        const known = error instanceof CallError ? error : new CallError('dropped', new URL(req.url).origin, 'proxy');
        return failure(/Refused|Address/.test(known.kind) ? 403 : 502, known);
      }
    })
    .all('/', () => new Response(null, { status: 405, headers: { allow: 'POST' } }));
}

function failure(status: number, { kind, origin, detail }: CallError): Response {
  return answer(status, { failure: kind, origin: excerpt(origin, 300), detail: excerpt(detail, 300) });
}

/** Whatever a service sends, a browser will neither show it nor run it on the proxy's origin. */
function answer(status: number, result: ProxyResult, body: Uint8Array<ArrayBuffer> | null = null): Response {
  return new Response(body, {
    status,
    headers: {
      [RESULT_HEADER]: encodeHeader(result),
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
      'content-security-policy': "sandbox; default-src 'none'",
      'cache-control': 'no-store'
    }
  });
}
