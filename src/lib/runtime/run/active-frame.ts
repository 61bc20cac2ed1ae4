import { message, type Message } from '$lib/messages/message';
import { shownValues } from '$lib/core/types/table';
import type { Unknown } from '$lib/core/values/unknown';
import type { Values } from '$lib/core/values/value';
import type { Output } from '$lib/cells/cell';
import type { Cell } from '$lib/cells';
import { LAST } from '$lib/notebook/graph';
import type { Plan } from '$lib/notebook/plan';
import type { Frame, Incident, KeptValues, RejectedRows, Underway } from './record';
import type { EffectQueue } from './effect-queue';

/** A frame while it runs: the notebook, a turn of a loop in it, or a notebook that it calls. */
export class ActiveFrame {
  cell: string;
  parameters: Values;
  /** `inner` holds the frames below this one as of the last checkpoint, for a retry or a resumed run to go on from. */
  underway: Underway & { inner?: Frame[] };
  /** These wait for the next checkpoint. They are dropped if the place fails, because they would be made again. */
  rejected: RejectedRows[] = [];
  unsaved?: KeptValues;
  /** Why its cell is waiting, if it is. */
  notice?: Message;
  /** The unknown values in the rows of this turn and those around it. */
  unknowns: [name: string, value: Unknown][] = [];
  attempts = 0;
  /** In a handler that only reports a failure. The checkpoint stays before that failure, for a resume to try again. */
  failing = false;
  /** What its cells' ids are prefixed with in totals and logs. */
  readonly path: string;
  readonly #outputs: Map<string, Output>;
  #last?: string;

  /** `each` is the loop whose turn it is. */
  constructor(
    readonly plan: Plan,
    [{ cell, parameters, last, outputs, unsaved, loop, sent, intent, mark }, ...inner]: Frame[],
    readonly strand: EffectQueue,
    readonly parent?: ActiveFrame,
    readonly each?: string
  ) {
    this.cell = cell;
    this.parameters = parameters;
    this.unsaved = unsaved;
    this.underway = { loop, sent, intent, mark, inner: inner.length > 0 ? inner : undefined };
    this.path = !parent ? '' : each ? parent.path : `${parent.path}${parent.cell}/`;
    this.#outputs = new Map(Object.entries(outputs));
    this.#last = last;
  }

  /** From the outermost to this one. */
  get chain(): ActiveFrame[] {
    return [...(this.parent?.chain ?? []), this];
  }

  /** A turn also sees the outputs that came before its loop. */
  output(id: string): Output | undefined {
    return (
      this.#outputs.get(id === LAST ? (this.#last ?? LAST) : id) ?? (this.each ? this.parent?.output(id) : undefined)
    );
  }

  input(cell: Cell): Output | undefined {
    const source = this.plan.graph.source(cell);
    return source === undefined ? undefined : this.output(source);
  }

  /** Leaves the cell under way. */
  advance(next: string, output?: Output): void {
    if (output) this.#outputs.set((this.#last = this.cell), output);
    this.cell = next;
    this.underway = {};
    this.notice = undefined;
  }

  /** The kept variables that the run has set so far, as this place sees them. */
  allUnsaved(): KeptValues {
    return Object.assign({}, ...this.chain.map(({ unsaved }) => unsaved));
  }

  /** Takes over what an inner place that has ended still had to commit. */
  absorb({ rejected, unsaved }: ActiveFrame): void {
    this.rejected.push(...rejected);
    if (unsaved) this.unsaved = { ...this.unsaved, ...unsaved };
  }

  frame(): Frame {
    const { cell, parameters, unsaved, plan, each } = this;
    const needed = plan.graph.needed(cell);
    const loopCell = each === undefined ? undefined : plan.graph.cell(each);
    const collect = loopCell?.kind === 'each' ? loopCell.collect : undefined;
    const last = needed.has(LAST) ? this.#last : undefined;
    const outputs: Frame['outputs'] = {};
    for (const [id, output] of this.#outputs) if (id === last || id === collect || needed.has(id)) outputs[id] = output;
    const { loop, sent, intent, mark } = this.underway;
    return { cell, parameters, last, outputs, unsaved, loop, sent, intent, mark };
  }

  /** The frame with every output, needed or not. */
  wholeFrame(): Frame {
    return { ...this.frame(), last: this.#last, outputs: Object.fromEntries(this.#outputs) };
  }

  /** The innermost place, from this one outward, in the notebook whose cells have this path. */
  within(path: string): ActiveFrame {
    return this.path === path || !this.parent ? this : this.parent.within(path);
  }

  /** A cause as that notebook sees it: wrapped in each call that led here. */
  seenFrom(path: string, cause: Message): Message {
    if (this.path === path || !this.parent) return cause;
    const { cell: id, plan } = this;
    const placed = plan.graph.has(id) ? message('at.cell', { id, name: plan.graph.cell(id).name ?? id, cause }) : cause;
    const notebook = plan.notebook.name ?? plan.notebook.id;
    const caller = this.chain.findLast((place) => place.path !== this.path)!;
    return caller.seenFrom(path, message('run.inCallee', { notebook, cause: placed }));
  }

  incident(cause: Message): Incident {
    const top = this.within('');
    const cell = top.plan.graph.has(top.cell) ? top.cell : undefined;
    return { cell, parameters: top.shownParameters(), message: this.seenFrom('', cause) };
  }

  shownParameters(): Values {
    return shownValues(this.plan.startRules.scope.tables, this.plan.attributesIn(this.each), this.parameters);
  }
}
