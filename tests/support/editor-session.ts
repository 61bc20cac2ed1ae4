import { sampleTransport } from '$lib/examples/sample-service';
import { Pacer } from '$lib/io/http/pacer';
import { formatMessage } from '$lib/messages/wording';
import { draftOf } from '$lib/notebook/draft';
import { notebookViewModel, provide } from '$lib/services/editor/notebook-view-model';
import { previewSessionOf } from '$lib/services/editor/preview-sessions';
import { startRun } from '$lib/services/editor/runs';
import { createNotebook } from '$lib/services/notebooks/notebook-files';
import { syncNotebook } from '$lib/services/notebooks/notebooks';
import { newWorkspace, testClock } from './harness';

export const english = (wording) => formatMessage(wording, 'en');

/** A notebook, added to a workspace and open as the editor has it. Its requests go to the sample service. */
export async function openEditor(source, { workspace = undefined, transport = undefined } = {}) {
  workspace ??= await newWorkspace();
  await createNotebook(workspace, source);
  const { id } = draftOf(source);
  const session = previewSessionOf(workspace, id);
  const clock = testClock();
  const host = { transport: transport ?? sampleTransport(clock.now), pacer: new Pacer(clock) };
  const { signal } = new AbortController();
  const stored = () => syncNotebook(workspace, id);
  const view = async (entries = {}) => notebookViewModel(session, { source: await stored(), entries, rows: {} });
  await view();
  return {
    workspace,
    session,
    host,
    signal,
    view,
    /** A cell as of a fresh preview. */
    cell: async (cell, entries = {}) => (await view(entries), session.shown(cell)),
    ask: (cell) => session.ask(cell, host, signal),
    give: (cell, text, name = 'file.csv') => provide(session, cell, new File([text], name)),
    async edit(from, to) {
      const base = await stored();
      await syncNotebook(workspace, id, { base, source: base.replace(from, to) });
      return view();
    },
    run: (mode = { entries: {} }, options = {}) =>
      startRun(session, mode, {
        host,
        signal,
        language: 'en',
        stepping: { step: false, breakpoints: [] },
        onProgress: () => undefined,
        ...options
      })
  };
}

/** It reads the file `source` into the table Price, and sets aside a row whose amount is no number. */
export const PRICES = `format: 1
id: PRICES
name: Prices
types: [{ id: Price, attributes: { item: { type: text }, amount: { type: decimal } }, keys: [[item]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { item: text, price: text } }
  - id: shape
    kind: transform
    steps: [{ kind: formula, field: amount, value: number(price), rejects: { count: 5 } }]
  - { id: save, kind: save, table: Price, map: { item: item, amount: amount } }
`;

/** The editor of PRICES. `load('tea,1', 'ink,2')` runs it on those rows, and gives the run's record. */
export async function openPrices() {
  const editor = await openEditor(PRICES);
  const load = async (...lines) => {
    await editor.give('source', ['item,price', ...lines].join('\n'));
    return (await editor.run()).record;
  };
  return { ...editor, load };
}
