import { runNotebook } from '../../../support/harness';
import { notebook } from '../../../support/notebooks';

/** Runs a file cell and an extract, and gives the extract's rows, or else the run's error. */
export async function read(format, source, fields, options = {}) {
  const cells = [
    { id: 'source', kind: 'file' },
    { id: 'rows', kind: 'extract', format, fields, ...options }
  ];
  const { error, rows } = await runNotebook(notebook(cells), { files: { source } });
  return error ?? rows('rows');
}
