import { expect, test } from 'vitest';
import { parameterRows } from '$lib/ui/cells/request/parameters';
import { inFormat, requestFormatOf } from '$lib/ui/cells/request/request-format';

test('any format can be chosen after any other', () => {
  const formats = ['none', '1.1', '1.2', 'xml', 'json', 'form', 'text'] as const;
  for (const from of formats) {
    const cell = inFormat({ method: 'GET' }, from);
    for (const to of formats) expect(requestFormatOf({ ...cell, ...inFormat(cell, to) })).toBe(to);
  }
});

test('another SOAP version keeps the envelope that the user wrote', () => {
  const body = '<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/">mine</e:Envelope>';
  expect(inFormat({ soap: { action: 'a' }, body }, '1.2')).toMatchObject({
    soap: { action: 'a' },
    body: '<e:Envelope xmlns:e="http://www.w3.org/2003/05/soap-envelope">mine</e:Envelope>'
  });
});

test('each placeholder that nothing fills gets a line, in its place', () => {
  const cell = { url: 'http://a.test/{{A}}?b={{B}}', headers: { x: '{{C}}' }, body: '{{D}} {{DAY}} {{E}}' };
  expect(
    parameterRows({ E: { in: 'body', value: '1' } }, cell, ['DAY']).map(([name, each]) => `${name} ${each.in}`)
  ).toEqual(['A path', 'B query', 'C header', 'D body', 'E body']);
});
