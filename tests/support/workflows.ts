import { formatMessage } from '$lib/messages/wording';
import { readLog } from '$lib/store/repositories/runs';
import { tableRows } from './harness';
import { notebook } from './notebooks';

export const ITEM = { id: 'Item', attributes: { code: { type: 'text' }, n: { type: 'integer' } }, keys: [['code']] };
export const WEEK = { from: '"2025-01-01"', to: '"2025-01-07"' };

/** A notebook that has the table Item. */
export const workflow = (cells, { types = [], ...rest } = {}) => notebook(cells, { types: [ITEM, ...types], ...rest });

export const note = (id, rest = {}) => ({ id, kind: 'note', text: 'x', ...rest });
export const increment = (id, variable, rest = {}) => ({
  id,
  kind: 'set',
  changes: [{ kind: 'increment', variable }],
  ...rest
});

/** The cells `ask`, `rows` and `save`, which load what `service` gives for the attribute `name` into Item. */
export const loading = (name, { ask = {}, rows = {}, save = {} } = {}) => [
  { id: 'ask', kind: 'request', url: `http://service.test/{{${name}}}`, attempts: 1, ...ask },
  { id: 'rows', kind: 'extract', format: 'xml', rows: '//r', fields: { code: 'text', n: 'integer' }, ...rows },
  { id: 'save', kind: 'save', table: 'Item', map: { code: 'code', n: 'n' }, ...save }
];

/**
 * Answers `/NAME` with the row (NAME, 1), or with the records or the status that `answer` gives.
 * `asked` lists the names, and `most` is how many calls were open at once.
 */
export function service(answer: (name: string, call) => unknown = () => undefined) {
  let open = 0;
  const transport = {
    paced: false,
    asked: [],
    most: 0,
    async send(call) {
      const name = new URL(call.url).pathname.slice(1);
      transport.asked.push(name);
      transport.most = Math.max(transport.most, ++open);
      await ticks(1);
      const given = (await answer(name, call)) ?? [[name, 1]];
      open--;
      if (typeof given === 'number') return { status: given, headers: {}, bytes: new Uint8Array() };
      const rows = (given as unknown[][]).map(([code, n]) => `<r><code>${code}</code><n>${n}</n></r>`);
      return { status: 200, headers: {}, bytes: new TextEncoder().encode(`<all>${rows.join('')}</all>`) };
    }
  };
  return transport;
}

export async function ticks(count) {
  for (let tick = 0; tick < count; tick++) await new Promise(setImmediate);
}

/** The codes of Item, in the order in which they were saved. */
export async function savedCodes(workspace) {
  await tableRows(workspace, 'Item');
  const table = workspace.table('Item');
  return table.ids().map((id) => table.row(id)[0]);
}

export const days = (count) => Array.from({ length: count }, (_, index) => `2025-01-0${index + 1}`);

export const logOf = async ({ workspace, record }) =>
  (await readLog(workspace, record.id)).map(({ message }) => formatMessage(message, 'en'));
