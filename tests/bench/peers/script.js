import { envelope, from, headers, nextDay, require, saveDay, to, url } from './job.js';

const { XMLParser } = require('fast-xml-parser');
const parser = new XMLParser({ ignoreAttributes: false, parseTagValue: false, removeNSPrefix: true });

for (let day = from; day <= to; day = nextDay(day)) {
  const response = await fetch(url, { method: 'POST', headers, body: envelope(day) });
  const { Body } = parser.parse(await response.text()).Envelope;
  const { ValuteData } = Body.GetCursOnDateXMLResponse.GetCursOnDateXMLResult;
  saveDay(day, ValuteData['@_OnDate'], ValuteData.ValuteCursOnDate);
}
