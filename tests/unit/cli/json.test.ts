import { expect, test } from 'vitest';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';

const NOTEBOOK = `format: 1
id: PHONES
types: [{ id: Phone, attributes: { number: { type: text }, paid: { type: decimal } }, keys: [[number]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { number: text, paid: decimal } }
  - { id: save, kind: save, table: Phone, map: { number: number, paid: paid } }
`;

test('--json gives text as it is, and every digit of a number', async () => {
  const { root } = temporaryFolder({
    'n.yaml': NOTEBOOK,
    'in.csv': 'number,paid\n+70001234567,0.12345678901234567891\n007,\n'
  });
  const run = (...args) => command(['run', 'n.yaml', '--file', 'source=in.csv', '--json', ...args], { cwd: root });
  const rows = '[\n{"number":"+70001234567","paid":0.12345678901234567891},\n{"number":"007","paid":null}\n]\n';
  expect((await run('--print', 'rows')).stdout).toBe(rows);
  expect((await run('--export', 'Phone')).stdout).toBe(rows);
  expect(await run('--print', 'source')).toMatchObject({ code: 1, stdout: '' });
  expect((await run()).stderr).toContain('--json needs --export or --print.');
});
