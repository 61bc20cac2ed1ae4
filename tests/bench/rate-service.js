// The bank's three operations on loopback. The job's replies are made before it listens, so serving costs every
// contender the same little. GET gives the number of calls so far.
import { createServer } from 'node:http';
import { CURRENCIES, daysOf, effectiveDay, FROM, quoteOf, TO } from './rates.js';

const record = (name, fields) =>
  `<${name}>${Object.entries(fields)
    .map(([field, value]) => `<${field}>${value}</${field}>`)
    .join('')}</${name}>`;
/** The bank pads its names. */
const nameOf = ({ code }) => `Денежная единица ${code}`.padEnd(255);

function envelope(operation, attributes, rows) {
  const result = `<${operation}Result><ValuteData xmlns=""${attributes}>${rows.join('')}</ValuteData></${operation}Result>`;
  const body = `<soap:Body><${operation}Response xmlns="http://web.cbr.ru/">${result}</${operation}Response></soap:Body>`;
  return Buffer.from(
    `<?xml version="1.0" encoding="utf-8"?><soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">${body}</soap:Envelope>`
  );
}

function daily(day) {
  const effective = effectiveDay(day);
  const rows = CURRENCIES.map((currency) => {
    const { nominal: Vnom, quoted: Vcurs, rate: VunitRate } = quoteOf(currency, effective);
    const { number: Vcode, code: VchCode } = currency;
    return record('ValuteCursOnDate', { Vname: nameOf(currency), Vnom, Vcurs, Vcode, VchCode, VunitRate });
  });
  return envelope('GetCursOnDateXML', ` OnDate="${effective.replaceAll('-', '')}"`, rows);
}

function dynamic(Vcode, from, to) {
  const currency = CURRENCIES.find(({ bankCode }) => bankCode === Vcode);
  const rows = [...new Set(daysOf(from, to).map(effectiveDay))]
    .filter((day) => day >= from)
    .map((day) => {
      const { nominal: Vnom, quoted: Vcurs, rate: VunitRate } = quoteOf(currency, day);
      return record('ValuteCursDynamic', { CursDate: `${day}T00:00:00+03:00`, Vcode, Vnom, Vcurs, VunitRate });
    });
  return envelope('GetCursDynamicXML', '', rows);
}

function directory() {
  const rows = CURRENCIES.map((each) =>
    record('EnumValutes', { Vcode: each.bankCode, Vname: nameOf(each), VnumCode: each.number, VcharCode: each.code })
  );
  return envelope('EnumValutesXML', '', rows);
}

const made = new Map();
const reply = (make, ...values) =>
  made.get(String(values)) ?? made.set(String(values), make(...values)).get(String(values));
for (const day of daysOf(FROM, TO)) reply(daily, day);
// The history notebook asks from 31 days earlier.
for (const { bankCode } of CURRENCIES) reply(dynamic, bankCode, '2014-12-01', TO);

let calls = 0;
const server = createServer(async (request, response) => {
  if (request.method === 'GET') return response.end(String(calls));
  calls++;
  const body = Buffer.concat(await request.toArray()).toString();
  const [day, code, from, to] = ['On_date', 'ValutaCode', 'FromDate', 'ToDate'].map(
    (name) => new RegExp(`<${name}>([^T<]+)`).exec(body)?.[1]
  );
  const bytes = day ? reply(daily, day) : code ? reply(dynamic, code, from, to) : directory();
  response.writeHead(200, { 'content-type': 'text/xml; charset=utf-8', 'content-length': bytes.length }).end(bytes);
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
