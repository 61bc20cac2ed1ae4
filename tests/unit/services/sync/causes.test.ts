import { expect, test } from 'vitest';
import { itemOf, Site, sync, typeOf } from '../../../support/sync';
import { openOffice } from '../schedules/office';

const TYPES = ['Ping', 'Pong'].map((id) => typeOf(id, { code: 'text', n: 'integer' }, { keys: [['code']] }));

/** A workspace whose schedule answers each change of one table with a change of the other. */
async function answering(watched, written) {
  const office = await openOffice();
  const site = Object.assign(new Site(), { workspace: office.workspace });
  await site.write((group) => group.defineTypes(TYPES));
  const cells = [
    { id: 'all', kind: 'read', table: watched },
    { id: 'save', kind: 'save', table: written, map: { code: 'code', n: 'n + 1' } }
  ];
  await office.store(JSON.stringify({ format: 1, id: 'ANSWER', cells }));
  const id = await office.add({ notebook: 'ANSWER', when: { table: watched }, parameters: {} });
  return { site, runDue: () => office.runDue(id) };
}

test('schedules that start each other through sync come to rest, and a new edit starts them again', async () => {
  const [a, b, hub] = [await answering('Ping', 'Pong'), await answering('Pong', 'Ping'), await Site.with(TYPES)];
  const round = async () => {
    const first = await a.runDue();
    await sync(a.site, hub, [itemOf('Pong')]);
    await sync(hub, b.site, [itemOf('Pong')]);
    const second = await b.runDue();
    await sync(b.site, a.site, [itemOf('Ping')]);
    return [first, second];
  };
  for (const code of ['x', 'y']) {
    await a.site.add('Ping', { code, n: '0' });
    expect([await round(), await round()]).toEqual([
      [true, true],
      [false, false]
    ]);
  }
  await b.site.edit('Ping', 'x', { n: '50' });
  await sync(b.site, a.site, [itemOf('Ping')]);
  expect(await a.runDue()).toBe(true);
});
