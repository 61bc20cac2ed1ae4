export type SoapVersion = '1.1' | '1.2';

export const SOAP_NAMESPACES: Record<SoapVersion, string> = {
  '1.1': 'http://schemas.xmlsoap.org/soap/envelope/',
  '1.2': 'http://www.w3.org/2003/05/soap-envelope'
};

/** The version that an envelope is written in. */
export function soapVersionOf(envelope: string): SoapVersion {
  return envelope.includes(SOAP_NAMESPACES['1.2']) ? '1.2' : '1.1';
}

/** An action is a URI and a header is ASCII, so other letters go as percent-encoded UTF-8, as WCF sends and reads them. */
export function soapHeaders(version: SoapVersion, action: string): Record<string, string> {
  const ascii = action.toWellFormed().replace(/\P{ASCII}+/gu, encodeURIComponent);
  const quoted = `"${ascii.replace(/["\\]/g, '\\$&')}"`;
  return version === '1.1'
    ? { 'content-type': 'text/xml; charset=utf-8', soapaction: quoted }
    : { 'content-type': `application/soap+xml; charset=utf-8${action ? `; action=${quoted}` : ''}` };
}
