import { expect, onTestFinished, test } from 'vitest';
import { tryPaging } from '$lib/services/editor/forms/paging-trial';
import { readWsdl } from '$lib/services/editor/forms/wsdl';
import { upstreamTransport } from '../../../../src/server/upstream';
import { openEditor } from '../../../support/editor-session';
import { startService } from '../../../support/services';
import { SHOP_SCHEMA, shopWsdl, startShop } from '../../../support/shop';

async function editorFor(starting, cells) {
  const [service, transport] = [await starting, upstreamTransport({ routes: new Map() })];
  onTestFinished(() => (service.close(), transport.close()));
  const source = JSON.stringify({ format: 1, id: 'T', cells: cells(service.address) });
  return { service, ...(await openEditor(source, { transport })) };
}

const pages = (url) => [
  { id: 'ask', kind: 'request', url, paging: { by: 'page', first: 1 } },
  { id: 'rows', kind: 'extract', format: 'json', rows: 'data', fields: { name: 'text' } }
];
const startPages = () =>
  startService((_, { searchParams }) => {
    const name = searchParams.get('page');
    return JSON.stringify({ found: 3, data: Number(name) <= 2 ? [{ name }] : [] });
  });

test('a trial finds that a service counts its pages from 0, and gives nothing once it is stopped', async () => {
  const { session, host, signal } = await editorFor(startPages(), pages);
  expect(await tryPaging(session, 'ask', ['rows'], host, signal)).toEqual({ first: 0, total: 'found' });
  expect(await tryPaging(session, 'ask', ['rows'], host, AbortSignal.abort())).toBeUndefined();
  await expect(tryPaging(session, 'rows', [], host, signal)).rejects.toMatchObject({
    reason: { code: 'editor.notReady' }
  });
});

test('a WSDL gives the same operations from its address as from files, and nothing is called', async () => {
  const { service, host, signal } = await editorFor(startShop(), () => []);
  const fetched = await readWsdl({ url: ` ${service.address}/shop.wsdl ` }, host, signal);
  const files = [
    new File([shopWsdl({ address: `${service.address}/soap` })], 'shop.wsdl'),
    new File([SHOP_SCHEMA], 'types.xsd')
  ];
  expect(JSON.stringify(fetched.listing)).toContain('ListOrders');
  expect((await readWsdl({ files }, host, signal)).draft(0, 0)).toEqual(fetched.draft(0, 0));
  expect(service.asked).toEqual([]);
});
