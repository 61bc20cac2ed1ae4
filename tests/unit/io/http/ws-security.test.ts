import { expect, test } from 'vitest';
import { withSecurity } from '$lib/io/http/ws-security';
import { NOW } from '../../../support/harness';
import { readXml } from '../../../support/xml';

const secure = (header, timestamp) =>
  withSecurity(
    Buffer.from(`<s:Envelope>${header}<s:Body/></s:Envelope>`),
    { user: 'ann', digest: false, timestamp },
    'pw',
    NOW
  );
const names = ({ children }) => children.map(({ name }) => name).join(' ');
const OWN =
  '<s:Header><o:Security s:mustUnderstand="1"><u:Timestamp/><o:UsernameToken>old</o:UsernameToken></o:Security></s:Header>';

test.each([
  ['', false, ['wsse:UsernameToken']],
  ['', true, ['wsu:Timestamp wsse:UsernameToken']],
  ['<s:Header><o:Security/></s:Header>', true, ['wsu:Timestamp wsse:UsernameToken']],
  [OWN, false, ['u:Timestamp wsse:UsernameToken']],
  [OWN, true, ['wsu:Timestamp wsse:UsernameToken']],
  ['<s:Header><o:Security s:actor="gate"><o:Key/></o:Security></s:Header>', false, ['o:Key', 'wsse:UsernameToken']]
])('the receiver gets one Security header (%#)', async (header, timestamp, entries) => {
  const [envelope] = readXml({ bytes: await secure(header, timestamp) }).children;
  expect(envelope.children[0].children.map(names)).toEqual(entries);
});

test('a Timestamp holds for five minutes', async () =>
  expect(Buffer.from(await secure('', true)).toString()).toContain(
    '<wsu:Created>2025-01-31T22:50:00.000Z</wsu:Created><wsu:Expires>2025-01-31T22:55:00.000Z</wsu:Expires>'
  ));
