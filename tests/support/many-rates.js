/**
 * Writes `currencies` × `days` rates, ending today, straight into a workspace that the page has opened and that has
 * none. It is far quicker than a load. Reload the page afterwards. With `orders`, it also writes a table Orders of
 * that many rows, keyed by nine-digit numbers in no order.
 */
export function seedRates(page, { workspace = 'sample', currencies, days, orders = 0 }) {
  return page.evaluate(
    async ({ workspace, currencies, days, orders }) => {
      const done = (request) =>
        new Promise((resolve, reject) => {
          request.onsuccess = request.oncomplete = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const database = await done(indexedDB.open(`loadbook/${workspace}`));
      const head = JSON.parse((await done(database.transaction('records').objectStore('records').get('head'))).value);
      const revision = ++head.revision;
      const writing = database.transaction('records', 'readwrite');
      const put = (key, value) => writing.objectStore('records').put({ key, value: JSON.stringify(value) });
      const stamp = `${String(Date.now()).padStart(14, '0')}-0000-${head.replica}`;

      // In format 1, which is plain JSON. The store upgrades these tables when it next opens the workspace.
      const encoded = (column) => {
        const runs = [];
        for (const value of column) {
          if (runs.length > 0 && runs.at(-1)[0] === value) runs.at(-1)[1]++;
          else runs.push([value, 1]);
        }
        return runs.length * 2 > column.length ? column : { runs };
      };
      const putTable = (table, count, rowAt) => {
        const pages = [];
        writing.objectStore('records').delete(`pages/${table}`);
        for (let from = 0; from < count; from += 512) {
          const rows = Array.from({ length: Math.min(512, count - from) }, (_, at) => rowAt(from + at));
          const same = (value) => ({ runs: [[value, rows.length]] });
          put(`page/${table}/${String(pages.push(revision) - 1).padStart(12, '0')}`, {
            values: Object.fromEntries(
              Object.keys(rows[0]).map((name) => [name, encoded(rows.map((row) => row[name]))])
            ),
            meta: {
              origin: same(head.replica),
              originId: rows.map((_, at) => from + at + 1),
              writer: same('seed'),
              stamp: same(stamp),
              fieldStamps: same(null),
              sequence: rows.map(() => ++head.sequence),
              deleted: same(false)
            }
          });
        }
        put(`table/${table}`, { lastId: count, pages });
        head.tables[table] = revision;
      };

      const letter = (number) => String.fromCharCode(65 + (Math.floor(number) % 26));
      const codeAt = (at) => ['RUB', 'EUR', 'USD'][at] ?? `${letter(at * 7)}${letter(at / 26)}X`;
      putTable('Currency', currencies + 1, (at) => ({ code: codeAt(at), name: `Currency ${at}` }));
      const today = Date.now() + 3 * 3_600_000;
      const dates = Array.from({ length: days }, (_, at) =>
        new Date(today - (days - 1 - at) * 86_400_000).toISOString().slice(0, 10)
      );
      const levels = Array.from({ length: currencies }, (_, at) => 700_000 / (1 + at / 4));
      let seed = 1;
      putTable('CurrencyRate', currencies * days, (at) => {
        const [currency, day] = [at % currencies, dates[Math.floor(at / currencies)]];
        seed = (seed * 48271) % 2147483647;
        const rate = String(Math.round((levels[currency] *= 1 + (seed / 2147483647 - 0.497) / 50)) / 10_000);
        const dated = { start_date: day, end_date: day, effective_date: day };
        return { currency: currency + 2, base: 1, ...dated, rate, nominal: '1', quoted: rate };
      });
      if (orders > 0) {
        const attributes = { number: { type: 'integer' }, customer: { type: 'text' }, amount: { type: 'decimal' } };
        head.types.push({ id: 'Orders', attributes, keys: [['number']] });
        putTable('Orders', orders, (at) => ({
          number: String(100_000_000 + ((at * 104_729_003) % 900_000_000)),
          customer: `Customer ${at % 10_000}`,
          amount: String(((at * 7919) % 999_983) / 100)
        }));
      }
      put('head', { ...head, clock: stamp, upgrading: true });
      await done(writing);
      database.close();
    },
    { workspace, currencies, days, orders }
  );
}
