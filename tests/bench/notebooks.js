import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { fromRoot } from './programs.js';

/** A shipped notebook with pacing off, under an id of its own. */
function shipped(name, id, change = (cells) => cells) {
  const notebook = parse(readFileSync(fromRoot(`src/lib/examples/${name}.yaml`), 'utf8'));
  for (const cell of notebook.cells) delete cell.perSecond;
  return stringify({ ...notebook, id, cells: change(notebook.cells) });
}

/** The same cells, with an each in place of the branch and the set that make the gateway loop. */
function withEach(cells) {
  const body = cells.slice(
    cells.findIndex(({ id }) => id === 'request'),
    cells.findIndex(({ id }) => id === 'save') + 1
  );
  const days = { from: 'attr("LOAD_FROM_DT")', to: 'attr("LOAD_TO_DT")' };
  return [
    { id: 'each_day', kind: 'each', days, parallel: 6, body: 'request' },
    ...JSON.parse(JSON.stringify(body).replaceAll('LOAD_FROM_DT', 'day'))
  ];
}

export const NOTEBOOKS = {
  currencies: shipped('cbr-currencies', 'CURRENCIES'),
  gateway: shipped('cbr-rates', 'GATEWAY'),
  each: shipped('cbr-rates', 'EACH', withEach),
  history: shipped('cbr-history', 'HISTORY')
};
