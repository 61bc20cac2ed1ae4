import type { Code, Message } from '$lib/messages/message';

/** What the program decides by a message's code. Nothing may be read from how a code is spelled. */
const CODES_WITH = {
  /** The failed call is known to have changed nothing, or to be safe to make again. */
  harmless: [
    'call.connect',
    'call.gaveUp',
    'call.waitTooLong',
    'call.untrusted',
    'call.forwardProxy',
    'call.badForwardProxy',
    'call.originRefused',
    'call.notAllowedYet',
    'call.privateAddress',
    'call.forbiddenAddress',
    'call.token',
    'call.notSample',
    'call.notProxy',
    'call.badProxyAddress',
    'call.badPreset',
    'call.noMail',
    'call.mail',
    'login.failed',
    'request.badHeader',
    'request.reservedHeader',
    'secret.missing',
    'secret.notForOrigin',
    'secret.needsEnvelope'
  ],
  /** The service answered, with an error or with something else than the expected document. */
  refusal: ['call.status', 'soap.fault', 'json.notJson', 'xml.notXml'],
  /** The Connection page has the remedy. */
  connection: [
    'call.cors',
    'call.blocked',
    'call.token',
    'call.proxyDown',
    'call.notProxy',
    'call.badProxyAddress',
    'call.badPreset',
    'login.noCookie',
    'request.cutRow',
    'request.mayBeCut'
  ],
  /** A reply had no rows. A schedule asks for such a day again. */
  emptyReply: ['extract.noRows', 'extract.documentSays', 'extract.onlyHeadings', 'extract.nothingHeld'],
  /** A field's path is at fault. */
  badPath: ['path.invalid', 'path.severalValues', 'path.notValue'],
  /** The types in a formula do not fit. */
  typeMismatch: [
    'value.cannotConvert',
    'formula.operands',
    'formula.dateArithmetic',
    'formula.mixedTypes',
    'formula.notReference',
    'formula.period'
  ],
  /** Something has not been filled in yet. */
  blank: ['notebook.missing', 'notebook.empty', 'editor.fillIn', 'paging.fillFirst'],
  /** It says which row its `cause` is about. */
  rowPlace: ['at.page', 'at.sheetRow', 'at.line', 'at.row', 'save.badRow'],
  /** Its `next` is the id of the cell that the run went on to. */
  jump: ['log.branch', 'run.recovered'],
  /** The run waits because the notebook asks it to. */
  plannedWait: ['wait.forTime', 'wait.forTable']
} satisfies Record<string, Code[]>;

export function hasProperty({ code }: Message, property: keyof typeof CODES_WITH): boolean {
  return (CODES_WITH[property] as Code[]).includes(code);
}
