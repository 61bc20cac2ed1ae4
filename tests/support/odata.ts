import { startService } from './services';

const properties = (types) =>
  Object.entries<string>(types)
    .map(([name, type]) => `<Property Name="${name}" Type="${/[.(]/.test(type) ? type : `Edm.${type}`}"/>`)
    .join('');
const entity = (name, key, types) =>
  `<EntityType Name="${name}"><Key>${key.map((each) => `<PropertyRef Name="${each}"/>`).join('')}</Key>${properties(types)}</EntityType>`;

const RECORDER = { Recorder: 'String', Recorder_Type: 'String' };
const TYPES = {
  Document_Оплата: [
    ['Ref_Key'],
    {
      Ref_Key: 'Guid',
      Number: 'String',
      Date: 'DateTime',
      Posted: 'Boolean',
      Сумма: 'Double',
      Файл: 'Stream',
      Файл_Base64Data: 'Binary',
      Счета: 'Collection(StandardODATA.Document_Оплата_Счета_RowType)'
    }
  ],
  AccumulationRegister_Продажи: [['Recorder', 'Recorder_Type'], RECORDER],
  AccumulationRegister_Продажи_RecordType: [
    ['Recorder', 'LineNumber', 'Recorder_Type'],
    { ...RECORDER, LineNumber: 'Int64' }
  ]
} as const;

const METADATA = `<edmx:Edmx xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx" Version="1.0">
  <edmx:DataServices m:DataServiceVersion="3.0"><Schema Namespace="StandardODATA">
  ${Object.entries(TYPES)
    .map(([name, [key, types]]) => entity(name, key, types))
    .join('')}
  <EntityContainer>${Object.keys(TYPES)
    .map((name) => `<EntitySet Name="${name}" EntityType="StandardODATA.${name}"/>`)
    .join('')}</EntityContainer>
  </Schema></edmx:DataServices></edmx:Edmx>`;

const payment = (at) =>
  `{"Ref_Key": "00000000-0000-4000-8000-00000000000${at}", "Number": "00${at}", "Date": "${at === 3 ? '0001-01-01T00:00:00' : `2025-01-0${at}T00:30:00`}", "Posted": true, "Сумма": 1234567890123456.${at}25}`;

/** A base at /base that answers as 1C does, with three payments and at most two on a page. Its user is Анна. */
export function start1C(password) {
  return startService(({ headers, url: raw }, { pathname }) => {
    const set = /^\/base\/odata\/standard\.odata\/(.*)/.exec(decodeURIComponent(pathname))?.[1];
    if (set === undefined) return '<!DOCTYPE html><html><title>1С:Предприятие</title></html>';
    if (headers.authorization !== `Basic ${Buffer.from(`Анна:${password}`).toString('base64')}`) return { status: 401 };
    if (set === '$metadata') return METADATA;
    const skip = Number(/&\$skip=(\d+)/.exec(raw)?.[1] ?? 0);
    return `{"odata.metadata": "http://1c/base/$metadata#${set}", "value": [${[1, 2, 3].slice(skip, skip + 2).map(payment)}]}`;
  });
}
