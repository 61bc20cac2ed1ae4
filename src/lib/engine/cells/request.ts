import * as z from 'zod';
import { charsetOf, glimpse, type Content } from '$lib/formats/content';
import { refuseFault, requireEnvelope } from '$lib/formats/soap';
import { BODY_FORMATS } from '$lib/formats/template';
import { readXml, type XmlDocument } from '$lib/formats/xml';
import { message } from '$lib/messages/message';
import { because, countBetween, formulaSource, identifier, numberBetween } from '$lib/model/schema';
import { callService, mayPass, succeeded } from '$lib/transport/retry';
import { MAX_TIMEOUT_SECONDS, METHODS, type Reply } from '$lib/transport/transport';
import { prepareCall } from '../call';
import { cellBase, cellKind } from '../cell';

const LOGGED_BYTES = 2000;

const schema = z.strictObject({
  ...cellBase,
  kind: z.literal('request'),
  url: z.string().refine(hasFixedOrigin, because('request.badUrl')),
  method: z.string().toUpperCase().pipe(z.enum(METHODS)).optional(),
  soap: z.strictObject({ action: z.string().default(''), version: z.enum(['1.1', '1.2']).optional() }).optional(),
  headers: z.record(z.string(), formulaSource).default({}),
  params: z
    .record(identifier, z.strictObject({ in: z.enum(['body', 'query', 'path', 'header']), value: formulaSource }))
    .default({}),
  body: z.string().optional(),
  bodyFormat: z.enum(BODY_FORMATS).optional(),
  encoding: z.string().optional(),
  timeout: numberBetween(0.001, MAX_TIMEOUT_SECONDS).default(30),
  attempts: countBetween(1, 20).default(5),
  perSecond: numberBetween(0.001, 100_000).optional(),
  repeatable: z.boolean().default(false)
});

export type RequestCell = z.output<typeof schema>;

/** Calls a service. A reply that should be XML is judged here, because only this cell can ask again. */
export const request = cellKind({
  schema,
  effect: 'reads',
  gives: 'content',
  prepare(cell, scope) {
    const { formulas, build } = prepareCall(cell, scope);
    const expectsXml = cell.soap !== undefined || scope.reader?.format === 'xml';
    const contentOf = ({ bytes, headers }: Reply): Content => ({
      bytes,
      encoding: cell.encoding ?? scope.reader?.encoding ?? charsetOf(headers['content-type'])
    });

    return {
      uses: formulas,
      async run(context) {
        const call = build(context.parameters);
        context.show({ exchange: { call } });
        context.log('debug', message('log.sending', { method: call.method, url: call.url }));
        if (call.body) context.log('full', message('log.body', { text: glimpse(call.body, LOGGED_BYTES) }));

        const reply = await callService(call, cell, {
          ...context,
          inspect(reply, ms) {
            const content = contentOf(reply);
            context.show({ exchange: { call, reply, ms } });
            context.log('full', message('log.body', { text: glimpse(content.bytes, LOGGED_BYTES, content.encoding) }));
            if (!expectsXml || mayPass(reply)) return;
            const document = succeeded(reply) ? readXml(content) : xmlIfAny(content);
            if (document) refuseFault(document);
            if (document && cell.soap && succeeded(reply)) requireEnvelope(document);
          }
        });
        return {
          output: contentOf(reply),
          summary: message('log.replied', { status: reply.status, size: reply.bytes.length })
        };
      }
    };
  }
});

/** No parameter can then send a request to another server than the one that the notebook shows. */
function hasFixedOrigin(url: string): boolean {
  return /^https?:\/\/[^/\\?#{}@\s]+([/?]|$)/i.test(url) && URL.canParse(url);
}

/** An error status often comes with a page or with plain words, and then the status is what to report. */
function xmlIfAny(content: Content): XmlDocument | undefined {
  try {
    return readXml(content);
  } catch {
    return undefined;
  }
}
