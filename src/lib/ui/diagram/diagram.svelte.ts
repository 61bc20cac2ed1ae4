import { excerpt, message, type Message } from '$lib/messages/message';
import { hasFlow } from '$lib/cells/flow';
import { assign } from '$lib/core/documents/yaml-edit';
import type { CellDraft } from '$lib/notebook/draft';
import { orderCells } from '../cells/session/cell-edits';
import type { Session } from '../cells/session/session.svelte';
import { sharing } from '../common/structural-sharing';
import { t } from '../preferences.svelte';
import { insertion, shift } from './moves';
import { arrangement } from './ordering';
import {
  connectEdit,
  END_NODE,
  removal,
  stagesOf,
  START_NODE,
  transitionsOf,
  type Edit,
  type Transition,
  type Way
} from './transitions';

/** A notebook as stages and transitions, with what is selected. Every change is an edit of the document. */
export class Diagram {
  /** The id of the selected transition. Without one, the session's selected cell counts. */
  chosen = $state<string>();
  #last?: { stages: string[]; transitions: Transition[] };

  // Shared with the last one, so that only a change of the graph lays it out again.
  readonly #graph = $derived.by(() => {
    const { session } = this;
    const { draft, look } = session;
    const graph = {
      stages: stagesOf(draft).map(({ id }) => id),
      transitions: transitionsOf(draft, (id) => (hasFlow(session.cell(id), 'loop') ? look?.cells[id]?.next : undefined))
    };
    return (this.#last = sharing(this.#last, graph));
  });
  readonly stages = $derived(this.#graph.stages);
  readonly transitions = $derived(this.#graph.transitions);
  readonly transition = $derived(this.transitions.find(({ id }) => id === this.chosen));
  readonly stage: CellDraft | undefined = $derived.by(() => {
    const { selected = '' } = this.session;
    return this.chosen === undefined && this.stages.includes(selected) ? this.session.cell(selected) : undefined;
  });

  constructor(readonly session: Session) {}

  get warnings(): Message[] {
    const dangling = this.transitions.filter(({ to }) => to !== END_NODE && !this.stages.includes(to));
    return [
      ...dangling.map(({ from, to }) => message('diagram.noTarget', { name: this.nameOf(from), id: to })),
      ...this.stages.flatMap((id) => {
        const cause = this.session.look?.cells[id]?.flowWarning;
        return cause ? message('at.field', { field: this.nameOf(id), cause }) : [];
      })
    ];
  }

  nameOf(id: string): string {
    return id === START_NODE ? t('diagram.start') : id === END_NODE ? t('diagram.end') : this.session.nameOf(id);
  }

  labelOf({ way, when }: Transition): string {
    return way === 'next' ? '' : way === 'case' && when ? excerpt(when, 34) : t(`diagram.${way}`);
  }

  describe(transition: Transition): string {
    const label = this.labelOf(transition);
    return `${this.nameOf(transition.from)} → ${this.nameOf(transition.to)}${label && ` (${label})`}`;
  }

  select(stage: string | undefined, transition?: string): void {
    this.chosen = transition;
    if (stage !== undefined) this.session.selected = stage;
  }

  open(stage: string): void {
    if (this.stages.includes(stage) && !this.session.openCalled(stage)) void this.session.open(stage);
  }

  connect(from: string, way: Way, to: string): void {
    this.#apply(connectEdit(this.session.draft, from, way, to));
  }

  canMove(stage: string, onto: Transition): boolean {
    return insertion(this.session.draft, this.transitions, stage, onto).length > 0;
  }

  move(stage: string, onto: Transition): void {
    this.#apply(insertion(this.session.draft, this.transitions, stage, onto));
  }

  canShift(by: -1 | 1): boolean {
    return this.#shifted(by).length > 0;
  }

  /** Makes the selected stage run one place earlier or later. */
  shift(by: -1 | 1): void {
    this.#apply(this.#shifted(by));
  }

  removeSelected(): void {
    if (this.transition) return this.#apply(removal(this.transition));
    if (!this.stage) return;
    this.session.remove(this.stage.id);
    this.session.selected = undefined;
  }

  /** The list of cells follows the transitions, in the same step of Undo as their change. */
  arrange(): void {
    const { order, edits } = arrangement(this.session.draft, this.transitions);
    this.session.document.edit((yaml, draft) => {
      for (const { path, value } of edits) assign(yaml, path, value);
      orderCells(yaml, draft, order);
    });
  }

  #shifted(by: -1 | 1): Edit[] {
    return this.stage ? shift(this.session.draft, this.transitions, this.stage.id, by) : [];
  }

  #apply(edits: Edit | Edit[] = []): void {
    const all = [edits].flat();
    if (all.length === 0) return;
    this.chosen = undefined;
    this.session.document.edit((yaml) => all.forEach(({ path, value }) => assign(yaml, path, value)));
    this.arrange();
  }
}
