import { parseNotebook } from '$lib/notebook/notebook';
import { Plan } from '$lib/notebook/plan';
import { replayRoute, type ReplayRoute } from '$lib/runtime/replay/route';
import { inPlaceOf } from '$lib/runtime/replay/outcomes';
import { targetsOf, type TargetRow } from '$lib/runtime/replay/targets';
import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { attributeIndex } from '$lib/core/types/object-type';
import { keyText, type RowId } from '$lib/core/types/table';
import { bundleNotebook } from '../notebooks/bundle';
import { changesBy } from '$lib/store/commits/footprint';
import { BY_HAND } from '$lib/store/format';
import {
  amend,
  byTurn,
  firstRejections,
  inputOf,
  rejectedIn,
  type Amendment,
  type RejectedEntry
} from '$lib/store/repositories/rejected';
import { RowSet } from '$lib/store/pages/row-set';
import { RUNS } from '$lib/store/repositories/runs';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { firstRevisionOf, readSetsOf } from '$lib/store/repositories/changes';
import { kindOf, tableWriteOf } from '$lib/cells';

/**
 * Settles the waiting rows that these loads, taken from the earliest, have brought again. A load brings a row again if
 * it saves or rejects every stored row that the row stands for, or rejects just the same row in the same cell.
 */
export async function supersedeRejected(workspace: Workspace, loads: readonly string[]): Promise<void> {
  const rejected = new Map<string, { revision: number; entries: RejectedEntry[] }>();
  for (const [run, revision] of await firstRejections(workspace))
    rejected.set(run, { revision, entries: await rejectedIn(workspace, run) });
  if (rejected.size === 0) return;
  const identities = new Identities(workspace);
  const changes = new Map<string, Amendment>();

  for (const id of loads) {
    const record = await RUNS.read(workspace, id);
    const began = Math.min(await firstRevisionOf(workspace, id), rejected.get(id)?.revision ?? Infinity);
    if (!record || record.undoneAt !== undefined || record.trigger === 'replay' || began === Infinity) continue;
    const waiting = [...rejected.values()]
      .flatMap(({ revision, entries }) => (revision < began ? entries : []))
      .filter((entry) => entry.state === 'waiting' && !changes.has(entry.id));
    if (waiting.length === 0) continue;
    const saves = await Saves.of(workspace, id);
    const own = rejected.get(id)?.entries ?? [];
    const again = new Set<string>();
    for (const turn of byTurn(own))
      for (const { text, targets } of await identities.of(turn))
        for (const each of [text, ...targets.map(targetText)]) again.add(each);

    for (const turn of byTurn(waiting)) {
      const { notebook } = turn[0].batch;
      const mayMeet =
        own.some(({ batch }) => batch.notebook === notebook) ||
        (await identities.tablesOf(turn)).some((table) => saves.wrote(table));
      if (!mayMeet) continue;
      (await identities.of(turn)).forEach(({ text, targets }, at) => {
        const settle = (cause: Message): void =>
          void changes.set(turn[at].id, { settled: id, superseded: true, outcome: inPlaceOf(turn[at].reason, cause) });
        const unsaved = targets.filter((target) => !saves.has(target));
        if (targets.length > 0 && unsaved.length === 0) settle(message('rejected.savedLater'));
        else if (again.has(text) || (targets.length > 0 && unsaved.every((target) => again.has(targetText(target)))))
          settle(message('rejected.rejectedLater'));
      });
    }
  }
  if (changes.size === 0) return;
  await new Writer(workspace, BY_HAND).once(async (group) => {
    // A replay, a person or an undo may have come first.
    const current = await Promise.all([...rejected.keys()].map((run) => rejectedIn(workspace, run)));
    const open = new Set(current.flat().flatMap(({ id, state }) => (state === 'waiting' ? id : [])));
    await amend(
      group,
      [...changes].filter(([id]) => open.has(id))
    );
  });
}

const targetText = (target: TargetRow): string => JSON.stringify(target);

/** What makes two rejected rows the same. */
interface Identity {
  /** Its cell, its values before any correction, and the parameters that it would be saved with. */
  text: string;
  targets: TargetRow[];
}

interface Way {
  plan: Plan;
  route: ReplayRoute;
  reads: Set<string>;
}

/** Works rows out by their notebooks as they are now. One that cannot be replayed has no targets. */
class Identities {
  readonly #ways = new Map<string, Promise<Way | undefined>>();
  /** After an undo, each waiting row is held against every later load. */
  readonly #known = new Map<RejectedEntry, Identity>();

  constructor(readonly workspace: Workspace) {}

  async tablesOf(turn: readonly RejectedEntry[]): Promise<string[]> {
    const cells = (await this.#wayOf(turn))?.route.carriers ?? [];
    return cells.flatMap(({ cell }) => tableWriteOf(cell)?.table ?? []);
  }

  async of(turn: readonly RejectedEntry[]): Promise<Identity[]> {
    if (!turn.every((entry) => this.#known.has(entry)))
      (await this.#workOut(turn)).forEach((identity, at) => this.#known.set(turn[at], identity));
    return turn.map((entry) => this.#known.get(entry)!);
  }

  async #workOut(turn: readonly RejectedEntry[]): Promise<Identity[]> {
    const { notebook, cell, parameters } = turn[0].batch;
    const way = await this.#wayOf(turn);
    const input = inputOf(turn, Boolean(way && kindOf(way.route.cells[0]).rawFields));
    const targets = way && (await unlessMistaken(() => targetsOf(way.plan, way.route, input, turn.length, parameters)));
    const read = Object.entries(parameters).filter(([name]) => way?.reads.has(name) ?? true);
    return turn.map(({ row, uncorrected = row }, at) => ({
      text: JSON.stringify([notebook, cell, read, uncorrected]),
      targets: targets?.[at] ?? []
    }));
  }

  #wayOf([{ batch }]: readonly RejectedEntry[]): Promise<Way | undefined> {
    const place = `${batch.notebook} ${batch.cell}`;
    if (!this.#ways.has(place))
      this.#ways.set(
        place,
        unlessMistaken(() => this.#find(batch.notebook, batch.cell))
      );
    return this.#ways.get(place)!;
  }

  async #find(notebook: string, cell: string): Promise<Way> {
    const { workspace } = this;
    const plan = await Plan.create(parseNotebook(await bundleNotebook(workspace, notebook)), workspace, () =>
      workspace.now()
    );
    plan.check();
    const route = replayRoute(plan.graph, cell);
    await workspace.open(plan.used('tables'));
    const cells = [...route.cells, ...route.again.map((each) => each.cell)];
    const uses = plan.compiled().flatMap((each) => (cells.includes(each.cell) ? each.prepared.uses : []));
    return { plan, route, reads: new Set(uses.flatMap(({ reads = [] }) => [...reads])) };
  }
}

async function unlessMistaken<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}

/** The stored rows that a run wrote or found as it gave them. */
class Saves {
  readonly #tables = new Map<string, { rows: RowSet; deleted: RowId[]; attributes: Set<string> }>();
  readonly #deletedKeys = new Map<string, Set<string>>();

  static async of(workspace: Workspace, run: string): Promise<Saves> {
    const saves = new Saves(workspace);
    const tables = saves.#tables;
    for (const { saved } of await readSetsOf(workspace, run)) {
      if (!saved) continue;
      const known = tables.get(saved.table) ?? { rows: new RowSet(), deleted: [], attributes: new Set() };
      tables.set(saved.table, known);
      known.rows.addRanges(saved.unchanged);
      for (const name of saved.attributes) known.attributes.add(name);
    }
    for (const { table, inserted, updated, deleted = [] } of await changesBy(workspace, run)) {
      const known = tables.get(table);
      if (inserted) known?.rows.addRanges([inserted]);
      for (const { id } of updated) known?.rows.add(id);
      for (const { id } of deleted) known?.deleted.push(id);
    }
    return saves;
  }

  private constructor(readonly workspace: Workspace) {}

  wrote(table: string): boolean {
    return this.#tables.has(table);
  }

  /** A save of other attributes of the row does not count. Deleting it does. */
  has({ table, key, values, attributes }: TargetRow): boolean {
    const known = this.#tables.get(table);
    if (!known) return false;
    const [id] = this.workspace.table(table).find(key, values);
    if (id !== undefined) return known.rows.has(id) && attributes.every((name) => known.attributes.has(name));
    return this.#keysOf(table, key, known.deleted).has(keyText(values));
  }

  #keysOf(tableId: string, key: readonly string[], ids: readonly RowId[]): Set<string> {
    const name = `${tableId} ${key}`;
    if (!this.#deletedKeys.has(name)) {
      const table = this.workspace.table(tableId);
      const positions = key.map((each) => attributeIndex(table.type, each));
      const keys = ids.map((id) => keyText(positions.map((at) => table.stored(id).values[at])));
      this.#deletedKeys.set(name, new Set(keys));
    }
    return this.#deletedKeys.get(name)!;
  }
}
