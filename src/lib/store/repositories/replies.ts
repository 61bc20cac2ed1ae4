import type { CachedReply } from '$lib/runtime/preview/cached-replies';
import { base64, bytesOf } from '$lib/core/base64';
import { fromPlainRows, toPlainRows, type PlainRows } from '$lib/cells/plain-rows';
import { bodiesOf, isLoaded } from '$lib/io/formats/content';
import { BY_HAND } from '../format';
import type { Workspace } from '../workspace';
import { Writer } from '../commits/writer';

/** A larger answer is kept only until the tab closes. */
const MAX_KEPT_BYTES = 5 * 1024 * 1024;
const MAX_KEPT_ROWS = 20_000;

export const repliesOf = (notebook: string): string => `reply/${notebook}/`;

/** The last answers of a notebook's cells that run only when asked. Every tab sees the latest. */
export class Replies {
  readonly byCell = new Map<string, CachedReply>();

  constructor(
    readonly workspace: Workspace,
    readonly notebook: string
  ) {}

  /** A key ends in its answer's time, so only what is newer is read. */
  async refresh(): Promise<void> {
    const { storage } = this.workspace;
    for (const key of await storage.keys(repliesOf(this.notebook))) {
      const [cell, time] = key.split('/').slice(2);
      if (Number(time) <= (this.byCell.get(cell)?.time ?? 0)) continue;
      const [text] = await storage.read([key]);
      if (text !== undefined) this.byCell.set(cell, decoded(text));
    }
  }

  /** Also forgets the answers of cells that are gone. One that cannot be stored is still good for this tab. */
  async keep(answers: ReadonlyMap<string, Omit<CachedReply, 'time'>>, cells: ReadonlySet<string>): Promise<void> {
    const { workspace, notebook, byCell } = this;
    if (answers.size === 0) return;
    for (const [cell, answer] of answers) {
      byCell.set(cell, { ...answer, time: Math.max(workspace.now(), (byCell.get(cell)?.time ?? 0) + 1) });
    }
    const stored = new Writer(workspace, BY_HAND).once(async (group) => {
      for (const key of await workspace.storage.keys(repliesOf(notebook))) {
        const cell = key.split('/')[2];
        if (answers.has(cell) || !cells.has(cell)) group.put(key, null);
      }
      for (const cell of answers.keys()) {
        const kept = byCell.get(cell)!;
        if (fits(kept)) group.put(`${repliesOf(notebook)}${cell}/${kept.time}`, encoded(kept));
      }
    });
    await stored.catch(() => undefined);
  }
}

function fits({ trace: { output } }: CachedReply): boolean {
  if (!output || 'rows' in output) return (output?.rows.length ?? 0) <= MAX_KEPT_ROWS;
  return isLoaded(output) && bodiesOf(output).reduce((size, page) => size + page.length, 0) <= MAX_KEPT_BYTES;
}

/** The bytes go beside the rest, once, though a reply and the output both hold them. */
function encoded(kept: CachedReply): unknown {
  const blobs: Uint8Array[] = [];
  const { output } = kept.trace;
  const trace = { ...kept.trace, output: output && 'rows' in output ? toPlainRows(output) : output };
  const rest = JSON.stringify({ ...kept, trace }, (_, value: unknown) =>
    value instanceof Uint8Array ? { blob: blobs.includes(value) ? blobs.indexOf(value) : blobs.push(value) - 1 } : value
  );
  return { rest, blobs: blobs.map(base64) };
}

function decoded(text: string): CachedReply {
  const { rest, blobs } = JSON.parse(text) as { rest: string; blobs: string[] };
  const bytes = blobs.map(bytesOf);
  const kept = JSON.parse(rest, (_, value: { blob?: unknown } | null) =>
    typeof value?.blob === 'number' ? bytes[value.blob] : value
  ) as CachedReply;
  const { output } = kept.trace;
  if (output && 'rows' in output) kept.trace.output = fromPlainRows(output as unknown as PlainRows);
  return kept;
}
