import { SOAP_NAMESPACES, type SoapVersion } from '$lib/formats/soap';
import { escapeXml } from '$lib/formats/template';
import { readXml } from '$lib/formats/xml';
import { xmlPath } from '$lib/formats/xml-path';
import { today } from '$lib/model/calendar';
import { divide } from '$lib/model/decimal';
import { dateReader } from '$lib/model/read-date';
import { CallError, type Call, type Reply, type Transport } from '$lib/transport/transport';
import { sampleTable, type SampleQuote } from './sample-rates';

const ADDRESS = 'https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx';
const OPERATION = 'GetCursOnDateXML';
const ASKED_DATE = xmlPath(`/Envelope/Body/${OPERATION}/On_date`);
const NAME_WIDTH = 254;

/** Answers like the Bank of Russia's DailyInfo service, with made-up rates and no network. */
export function sampleTransport(now: () => number): Transport {
  return {
    paced: false,
    async send(call) {
      if (call.url.toLowerCase() !== ADDRESS.toLowerCase())
        throw new CallError('notSample', new URL(call.url).origin, call.url);
      const version = call.headers['content-type']?.includes('soap+xml') ? '1.2' : '1.1';
      const asked = askedDate(call);
      if (!asked)
        return reply(
          500,
          version,
          fault(version, `The sample service answers only ${OPERATION} with a date in On_date.`)
        );
      // Like the bank, it answers a day that has not come with the latest table.
      const latest = today(now(), 'Europe/Moscow');
      const { effective, quotes } = sampleTable(asked < latest ? asked : latest);
      const data = `<ValuteData OnDate="${effective.replaceAll('-', '')}" xmlns="">${quotes.map(quoteXml).join('')}</ValuteData>`;
      const result = element(`${OPERATION}Result`, data);
      return reply(200, version, `<${OPERATION}Response xmlns="http://web.cbr.ru/">${result}</${OPERATION}Response>`);
    }
  };
}

function askedDate({ body = new Uint8Array() }: Call): string | undefined {
  try {
    const document = readXml({ bytes: body });
    return dateReader([])(ASKED_DATE.select(document, document)[0].text.trim());
  } catch {
    return undefined;
  }
}

function quoteXml({ code, number, name, nominal, quoted }: SampleQuote): string {
  const unit = divide(quoted, String(nominal));
  const fields = {
    Vname: name.padEnd(NAME_WIDTH),
    Vnom: nominal,
    Vcurs: quoted,
    Vcode: number,
    VchCode: code,
    // The bank writes this one as .NET prints a double.
    VunitRate: unit.startsWith('0.0000') ? Number(unit).toExponential().replace('e-', 'E-0') : unit
  };
  return element(
    'ValuteCursOnDate',
    Object.entries(fields)
      .map(([tag, value]) => element(tag, String(value)))
      .join('')
  );
}

function fault(version: SoapVersion, text: string): string {
  const parts =
    version === '1.1'
      ? element('faultcode', 'soap:Client') + element('faultstring', escapeXml(text))
      : element('soap:Code', element('soap:Value', 'soap:Sender')) +
        element('soap:Reason', element('soap:Text', escapeXml(text)));
  return element('soap:Fault', parts);
}

function reply(status: number, version: SoapVersion, body: string): Reply {
  const envelope = `<soap:Envelope xmlns:soap="${SOAP_NAMESPACES[version]}">${element('soap:Body', body)}</soap:Envelope>`;
  return {
    status,
    headers: { 'content-type': `${version === '1.1' ? 'text/xml' : 'application/soap+xml'}; charset=utf-8` },
    bytes: new TextEncoder().encode(`<?xml version="1.0" encoding="utf-8"?>${envelope}`)
  };
}

function element(name: string, content: string): string {
  return `<${name}>${content}</${name}>`;
}
