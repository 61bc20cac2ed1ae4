import { expect, test } from 'vitest';
import { sampleTransport } from '$lib/examples/sample-service';
import { decimal, multiply } from '$lib/core/values/decimal';
import { envelope } from '../../support/bank';
import { NOW } from '../../support/harness';
import { read } from '../cells/extract/read';

const ADDRESS = 'https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx';

async function ask(day, { url = ADDRESS, type = 'text/xml' } = {}) {
  const body = Buffer.from(envelope(`<GetCursOnDateXML><On_date>${day}T00:00:00</On_date></GetCursOnDateXML>`));
  const reply = await sampleTransport(() => NOW).send({ url, method: 'POST', headers: { 'content-type': type }, body });
  return { ...reply, text: Buffer.from(reply.bytes).toString() };
}

test('a reply has the bank’s elements, padding and nominals', async () => {
  const { text } = await ask('2025-01-15');
  expect(text).toContain(
    '<soap:Body><GetCursOnDateXMLResponse xmlns="http://web.cbr.ru/"><GetCursOnDateXMLResult><ValuteData OnDate="20250115" xmlns=""><ValuteCursOnDate>'
  );
  const rows = [
    ...text.matchAll(
      /<Vname>[^<]{254}<\/Vname><Vnom>(\d+)<\/Vnom><Vcurs>(\d+\.\d{4})<\/Vcurs><Vcode>\d+<\/Vcode><VchCode>([A-Z]{3})<\/VchCode><VunitRate>([^<]+)</g
    )
  ];
  expect(rows).toHaveLength(14);
  for (const [, nominal, quoted, , unit] of rows) expect(multiply(unit, nominal)).toBe(decimal(quoted));
  expect(rows.find((row) => row[3] === 'JPY')[1]).toBe('100');
  expect(rows.find((row) => row[3] === 'IRR')[4]).toMatch(/^\d\.\d+E-05$/);
});

test.each([
  ['a Sunday', '2025-01-19', '2025-01-18'],
  ['a Monday', '2025-01-20', '2025-01-18'],
  ['a January holiday', '2025-01-09', '2024-12-31'],
  ['a day that has not come', '2030-01-15', '2025-02-01']
])('%s gets the last earlier table', async (_, day, effective) => {
  const { text } = await ask(day);
  expect(text).toContain(`OnDate="${effective.replaceAll('-', '')}"`);
  expect(text).toBe((await ask(effective)).text);
});

test('a day before the first table has no rows', async () => {
  expect((await ask('1992-06-30')).text).toContain('xmlns=""></ValuteData>');
});

test('a bad date is a fault in the request’s SOAP version', async () => {
  expect(await ask('soon')).toMatchObject({ status: 500, text: expect.stringContaining('<faultstring>') });
  expect((await ask('soon', { type: 'application/soap+xml' })).text).toContain('<soap:Reason>');
});

test('any other address is refused', async () => {
  await expect(ask('2025-01-15', { url: 'http://localhost/' })).rejects.toMatchObject({ kind: 'notSample' });
});

test('the DataSet and the range of each bank code agree with the daily tables', async () => {
  const rows = async (operation, parameters, path, fields) => {
    const body = Buffer.from(envelope(`<${operation}>${parameters}</${operation}>`));
    const { bytes } = await sampleTransport(() => NOW).send({ url: ADDRESS, method: 'POST', headers: {}, body });
    return read('xml', bytes, { day: { type: 'date', ...fields }, Vnom: 'integer', Vcurs: 'decimal' }, { rows: path });
  };
  const daily = (operation, day) =>
    rows(operation, `<On_date>${day}</On_date>`, '//ValuteCursOnDate', { path: '//@OnDate' });
  const range = (code) =>
    rows(
      'GetCursDynamicXML',
      `<FromDate>2014-12-15</FromDate><ToDate>2014-12-17</ToDate><ValutaCode>${code}</ValutaCode>`,
      '//ValuteCursDynamic',
      { path: 'CursDate' }
    );
  const [tuesday, wednesday] = [
    await daily('GetCursOnDateXML', '2014-12-16'),
    await daily('GetCursOnDateXML', '2014-12-17')
  ];
  expect([tuesday.length, await daily('GetCursOnDate', '2014-12-16')]).toEqual([15, tuesday]);
  expect([await range('R01700'), await range('R01700J')]).toEqual([[tuesday[11]], [wednesday[11]]]);
});
