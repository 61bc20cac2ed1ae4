import type { PagingFound } from '$lib/cells/request/paging/trial';
import { Attempt } from '../../common/attempt.svelte';
import { engine } from '../../engine.svelte';
import type { Session } from '../session/session.svelte';
import { connection } from '../../preferences.svelte';
import type { CellEditor } from '../cell-view';

/** Fills in a request's `first` and `total` from what its service does. */
export class PagingFinder {
  readonly attempt = new Attempt();
  #last = $state.raw<{ subject: string; found?: PagingFound }>();
  readonly #ticket = crypto.randomUUID();

  constructor(
    readonly editor: CellEditor,
    readonly session: Session
  ) {}

  /** Whether the last trial was of the service and the paging parameter that the cell has at present. */
  get current(): boolean {
    return this.#last?.subject === this.#subject;
  }

  get found(): PagingFound | undefined {
    return this.current ? this.#last?.found : undefined;
  }

  /** Whether the cell could be missing its first page, for all that is known. */
  get due(): boolean {
    const [by, first] = ['by', 'first'].map((key) => this.editor.get(['paging', key]));
    if (by !== 'page' && by !== 'offset') return false;
    if (first === undefined) return by === 'page' || !this.current;
    return String(first) === '1' && !this.current;
  }

  /** Gives false if the user called it off, or if the cell still has no first page to ask for. */
  async find(): Promise<boolean> {
    const { editor, session } = this;
    const subject = this.#subject;
    if (!(await session.checkEntries()) || !(await session.launcher.ready())) return false;
    const extracts = editor.cells.filter(({ kind }) => kind === 'extract').map(({ id }) => id);
    this.#last = { subject };
    await this.attempt.run(async () => {
      const found = await engine.call('tryPaging', this.#ticket, editor.ref, extracts, connection());
      this.#last = found && { subject, found };
      if (!found || !this.current) return;
      editor.set(['paging', 'first'], found.first);
      if (found.total && !editor.get(['paging', 'total'])) editor.set(['paging', 'total'], found.total);
    });
    return this.current && (editor.get(['paging', 'by']) !== 'page' || editor.get(['paging', 'first']) !== undefined);
  }

  stop(): void {
    if (this.attempt.busy) void engine.call('stopPagingTrial', this.#ticket);
  }

  get #subject(): string {
    return JSON.stringify(
      [['url'], ['body'], ['paging', 'by'], ['paging', 'param']].map((path) => this.editor.get(path))
    );
  }
}
