import { SOAP_NAMESPACES, soapVersionOf, type SoapVersion } from '$lib/io/formats/soap/envelope';
import { bodyFormatOf, type BodyFormat } from '$lib/io/formats/template';

/** What the form offers as one choice, and a cell holds in `soap`, `bodyFormat` and `body`. */
export type RequestFormat = 'none' | SoapVersion | BodyFormat;

export interface WrittenBody {
  method?: string;
  soap?: { action?: string; version?: SoapVersion };
  body?: string;
  bodyFormat?: BodyFormat;
  headers?: Record<string, string>;
}

export function requestFormatOf(cell: WrittenBody): RequestFormat {
  if (cell.soap) return cell.soap.version ?? soapVersionOf(String(cell.body ?? ''));
  return cell.body === undefined && !cell.bodyFormat
    ? 'none'
    : bodyFormatOf({ ...cell, body: String(cell.body ?? '') });
}

/** The keys that change when the format is chosen. Text that the user wrote is kept, unless the choice is no body. */
export function inFormat(cell: WrittenBody, format: RequestFormat): WrittenBody {
  if (format === 'none') return { soap: undefined, bodyFormat: undefined, body: undefined };
  const method = /^(GET|HEAD)$/i.test(cell.method ?? '') ? undefined : cell.method;
  const untouched = [emptyEnvelope('1.1'), emptyEnvelope('1.2')].includes(cell.body ?? '');
  const body = untouched ? undefined : cell.body;
  if (format !== '1.1' && format !== '1.2') return { method, soap: undefined, bodyFormat: format, body };
  return {
    method,
    soap: { action: cell.soap?.action ?? '' },
    bodyFormat: undefined,
    body: body?.replaceAll(SOAP_NAMESPACES[soapVersionOf(body)], SOAP_NAMESPACES[format]) ?? emptyEnvelope(format)
  };
}

function emptyEnvelope(version: SoapVersion): string {
  return `<soap:Envelope xmlns:soap="${SOAP_NAMESPACES[version]}">\n  <soap:Body>\n  </soap:Body>\n</soap:Envelope>\n`;
}
