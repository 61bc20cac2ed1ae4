import { SOAP_NAMESPACES, type SoapVersion } from '$lib/io/formats/soap/envelope';
import { escapeXml } from '$lib/io/formats/template';
import { compilePath, localName } from '$lib/io/formats/path';
import { LoadbookError } from '$lib/core/error';
import { dateReader } from '$lib/core/values/read-date';
import type { HttpRequest, HttpResponse } from '$lib/io/http/transport';
import { OPERATIONS } from './sample-operations';
import { element } from './sample-xml';

export const DAILY_INFO = 'https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx';
const NAMESPACE = 'http://web.cbr.ru/';
const REQUEST = compilePath('/Envelope/Body/*');

/** The bank's DailyInfo service, in the request's SOAP version, and its WSDL. */
export async function dailyInfo(call: HttpRequest, today: string): Promise<HttpResponse> {
  if (/\?wsdl$/i.test(call.url)) return reply(200, 'text/xml', wsdl());
  const version = call.headers['content-type']?.includes('soap+xml') ? '1.2' : '1.1';
  const request = await readRequest(call);
  const body = request ? response(request, today) : fault(version);
  const envelope = element('soap:Envelope', element('soap:Body', body), ` xmlns:soap="${SOAP_NAMESPACES[version]}"`);
  return reply(request ? 200 : 500, version === '1.1' ? 'text/xml' : 'application/soap+xml', envelope);
}

interface Request {
  name: string;
  values: string[];
}

async function readRequest({ body = new Uint8Array() }: HttpRequest): Promise<Request | undefined> {
  const { readXmlTree } = await import('$lib/io/formats/xml/tree');
  try {
    const document = await readXmlTree({ bytes: body });
    const [request] = REQUEST.select(document, document);
    const name = localName(request?.name ?? '');
    if (!Object.hasOwn(OPERATIONS, name)) return undefined;
    const values = Object.entries(OPERATIONS[name].parameters).map(([parameter, type]) => {
      const text = compilePath(parameter).select(request, document)[0]?.text?.trim() ?? '';
      return type === 'dateTime' ? dateReader([])(text) : text;
    });
    return { name, values };
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}

function response({ name, values }: Request, today: string): string {
  const result = element(`${name}Result`, OPERATIONS[name].answer(today, ...values));
  return element(`${name}Response`, result, ` xmlns="${NAMESPACE}"`);
}

function fault(version: SoapVersion): string {
  const known = Object.entries(OPERATIONS).map(
    ([name, { parameters }]) => `${name}(${Object.keys(parameters).join(', ')})`
  );
  const text = escapeXml(
    `The sample service answers only these, with dates such as 2024-12-31T00:00:00: ${known.join(', ')}.`
  );
  return element(
    'soap:Fault',
    version === '1.1'
      ? { faultcode: 'soap:Client', faultstring: text }
      : { 'soap:Code': element('soap:Value', 'soap:Sender'), 'soap:Reason': element('soap:Text', text) }
  );
}

function wsdl(): string {
  const each = (write: (name: string) => string): string => Object.keys(OPERATIONS).map(write).join('');
  const sequence = (name: string, children: string): string =>
    `<s:element name="${name}"><s:complexType><s:sequence>${children}</s:sequence></s:complexType></s:element>`;
  const elements = each((name) => {
    const parameters = Object.entries(OPERATIONS[name].parameters);
    const inputs = parameters.map(([parameter, type]) => `<s:element name="${parameter}" type="s:${type}"/>`);
    return sequence(name, inputs.join('')) + sequence(`${name}Response`, sequence(`${name}Result`, '<s:any/>'));
  });
  const message = (name: string): string =>
    `<message name="${name}"><part name="parameters" element="tns:${name}"/></message>`;
  const literal = '<soap:body use="literal"/>';
  return `<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
  xmlns:s="http://www.w3.org/2001/XMLSchema" xmlns:tns="${NAMESPACE}" targetNamespace="${NAMESPACE}">
<types><s:schema elementFormDefault="qualified" targetNamespace="${NAMESPACE}">${elements}</s:schema></types>
${each((name) => message(name) + message(`${name}Response`))}
<portType name="DailyInfo">${each((name) => `<operation name="${name}"><input message="tns:${name}"/><output message="tns:${name}Response"/></operation>`)}</portType>
<binding name="DailyInfo" type="tns:DailyInfo"><soap:binding transport="http://schemas.xmlsoap.org/soap/http"/>
${each((name) => `<operation name="${name}"><soap:operation soapAction="${NAMESPACE}${name}" style="document"/><input>${literal}</input><output>${literal}</output></operation>`)}</binding>
<service name="DailyInfo"><port name="DailyInfo" binding="tns:DailyInfo"><soap:address location="${DAILY_INFO}"/></port></service>
</definitions>`;
}

function reply(status: number, type: string, xml: string): HttpResponse {
  return {
    status,
    headers: { 'content-type': `${type}; charset=utf-8` },
    bytes: new TextEncoder().encode(`<?xml version="1.0" encoding="utf-8"?>${xml}`)
  };
}
