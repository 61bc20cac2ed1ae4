import type { ExtractDraft } from '$lib/io/formats/wsdl/draft-extract';
import type { CellDraft } from '$lib/notebook/draft';
import type { CellEditor } from '../cell-view';

/** What belongs to one operation of one service, and so must not outlive a new draft. */
const REPLACED_KEYS = ['method', 'soap', 'body', 'params', 'bodyFormat', 'replyFormat', 'paging'];

/** The extract cell that reads this request's reply. */
export function readerOf(editor: CellEditor): CellDraft | undefined {
  const [{ cells }, id] = [editor.notebook, editor.get(['id'])];
  const below = cells.slice(cells.findIndex((cell) => cell.id === id) + 1).find(({ kind }) => kind !== 'note');
  return cells.find((cell) => cell.kind === 'extract' && (cell.input ? cell.input === id : cell === below));
}

/** Gives the request's reader these rows and fields, or adds one. With none drafted, an existing reader is cleared. */
export function useExtract(editor: CellEditor, extract: ExtractDraft | undefined): void {
  const reader = readerOf(editor);
  if (reader) {
    const index = editor.notebook.cells.indexOf(reader);
    for (const [key, value] of Object.entries(extract ?? { format: 'xml', rows: undefined, fields: {} }))
      editor.setInNotebook(['cells', index, key], value);
  } else if (extract) editor.insertAfter({ kind: 'extract', ...extract });
}

export function useRequest(editor: CellEditor, request: object): void {
  for (const key of REPLACED_KEYS) if (!(key in request)) editor.set([key], undefined);
  for (const [key, value] of Object.entries(request)) editor.set([key], value);
}
