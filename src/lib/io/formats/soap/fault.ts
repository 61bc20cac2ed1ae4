import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { compilePath, localName } from '../path';
import type { DocumentWindow } from '../windows';

const FAULT = compilePath('/Envelope/Body/Fault');
const CODE = ['faultcode', 'Code//Value'].map((path) => compilePath(path));
const TEXT = ['faultstring', 'Reason/Text', 'detail', 'Detail'].map((path) => compilePath(path));

/** `root` is the name of a document's root. */
export function requireEnvelope(root: string): void {
  if (localName(root) !== 'Envelope') fail('soap.noEnvelope', { root });
}

/** Takes each window of a document. If that is a fault of either version, fails at the last with the fault's own words. */
export function refuseFault({ top, last, keep }: DocumentWindow): void {
  const [fault] = FAULT.select(top, top);
  if (!fault) return;
  if (!last) return keep(fault);
  const [code, text] = [CODE, TEXT].map((paths) =>
    paths.flatMap((path) => path.select(fault, top).map((node) => excerpt(node.text!, 1000))).filter(Boolean)
  );
  fail('soap.fault', { code: code.join(' ') || 'Fault', text: text.join(' — ') });
}
