// What the two peers share: the request, and a SQLite table that is written durably for each day.
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const [installed, service, file, from, to] = process.argv.slice(2);
export const require = createRequire(join(installed, 'package.json'));

export const url = `${service}/DailyInfoWebServ/DailyInfo.asmx`;
export const headers = {
  'content-type': 'text/xml; charset=utf-8',
  soapaction: '"http://web.cbr.ru/GetCursOnDateXML"'
};
export const envelope = (day) =>
  `<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"><soap:Body><GetCursOnDateXML xmlns="http://web.cbr.ru/"><On_date>${day}T00:00:00</On_date></GetCursOnDateXML></soap:Body></soap:Envelope>`;
export const nextDay = (day) => new Date(Date.parse(day) + 86_400_000).toISOString().slice(0, 10);

const Database = require('better-sqlite3');
const database = new Database(file);
database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  CREATE TABLE rate (currency TEXT, base TEXT, start_date TEXT, end_date TEXT, rate TEXT, nominal TEXT, quoted TEXT,
    effective_date TEXT, UNIQUE (start_date, currency, base))`);
const upsert = database.prepare(`INSERT INTO rate VALUES (?, 'RUB', ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
  rate = excluded.rate, nominal = excluded.nominal, quoted = excluded.quoted, effective_date = excluded.effective_date`);

export const saveDay = database.transaction((day, onDate, quotes) => {
  const effective = onDate.replace(/(....)(..)(..)/, '$1-$2-$3');
  for (const { VchCode, Vnom, Vcurs } of quotes)
    upsert.run(VchCode, day, day, (Vcurs / Vnom).toPrecision(6), Vnom, Vcurs, effective);
});
