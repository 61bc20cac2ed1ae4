import type { Message } from '$lib/messages/message';
import { reasonOf } from '$lib/model/error';
import { chart, type Setting, type Stream } from './course';
import { fetchChanges, mergeRequest, progressOf } from './delivery';
import { digest } from '$lib/model/digest';
import { sameData } from '$lib/model/same-data';
import { compileFilter } from './filter';
import { BATCH_ROWS, noOutcome, type Example, type Outcome, type Reply, type TableType } from './protocol';
import { labelOf, shown, type WireRow, type WireValue } from './wire';

const EXAMPLES = 20;

/** What was found for one direction of one item, or why nothing could be. `type` is the receiver's. */
export type Finding<T> = { item: number; back: boolean; type?: TableType; warnings?: Message[] } & (
  T | { problem: Message }
);

export interface Preview {
  /** The destination table is yet to be made. */
  creates: boolean;
  outcome: Outcome;
  examples: Example[];
  /** Rows beyond those that were tried. */
  untried: number;
}

export interface Verdict {
  rows: number;
  /** The hashes of the rows that the sender selects, as mapped, and of the same rows at the receiver. */
  sent: string;
  received: string;
  missing: number;
  different: number;
  /** Rows that the sender has deleted, and the receiver still has. */
  undeleted: number;
  examples: { key: string; kind: 'missing' | 'different' | 'undeleted'; fields: string[] }[];
}

/** What a pass would do now, found by a merge that is thrown away. */
export function previewRule(setting: Setting): Promise<Finding<Preview>[]> {
  return inspect(setting, async (stream) => {
    const { to, mapping } = stream;
    const progress = progressOf(stream);
    let batch = await fetchChanges(stream, progress.position);
    while (batch.rows.length === 0 && batch.remaining > 0) batch = await fetchChanges(stream, batch.position);
    const request = { ...(await mergeRequest(stream, batch.rows, progress)), dry: true };
    const found = { creates: to.missing, untried: batch.remaining };
    if (!to.missing) {
      const { outcome = noOutcome(), examples } = await to.domain.call('merge', request);
      return { ...found, outcome, examples };
    }
    const live = request.rows.filter(({ deleted }) => !deleted);
    const setAside = live.filter(({ failure }) => failure).length;
    const examples = live.slice(0, EXAMPLES).map(({ values, failure }): Example => ({
      kind: failure ? 'setAside' : 'new',
      key: labelIn(stream, values),
      changes: mapping.columns
        .map(({ name }, at) => ({ field: name, before: null, after: shown(values[at]) }))
        .filter(({ after }) => after !== null),
      reason: failure
    }));
    return { ...found, outcome: { ...noOutcome(), new: live.length - setAside, setAside }, examples };
  });
}

/** Reads both sides in full, apart from any cursor. Rows that only the receiver has are no concern of a direction. */
export function verifyRule(setting: Setting): Promise<Finding<Verdict>[]> {
  return inspect(setting, async (stream) => {
    const { to, mapping, accept, timeZone } = stream;
    const names = mapping.columns.map(({ name }) => name);
    const accepted = compileFilter(accept, to.type.attributes, {
      tables: setting.home,
      timeZone,
      now: () => setting.home.now()
    });
    const columns = [...new Set([...names, ...accepted.reads])];
    const key = to.type.keys[0]?.map((name) => names.indexOf(name)) ?? [-1];
    const keysOf = ({ values }: WireRow): string[] =>
      key.includes(-1) ? [] : [JSON.stringify(key.map((at) => values[at]))];
    const stored = new Map<string, WireRow>();
    const read = (after: number): Promise<Reply<'changes'>> =>
      to.domain.call('changes', { table: to.type.id, columns, filter: null, timeZone, after, limit: BATCH_ROWS });
    if (!to.missing) {
      for await (const rows of batches(read, setting.signal))
        for (const row of rows)
          if (!row.deleted) for (const name of [...keysOf(row), ...row.globalIds]) stored.set(name, row);
    }

    const verdict = { rows: 0, missing: 0, different: 0, undeleted: 0, examples: [] as Verdict['examples'] };
    const note = (kind: 'missing' | 'different' | 'undeleted', row: WireRow, fields: string[] = []): void => {
      if (verdict[kind]++ < EXAMPLES) verdict.examples.push({ key: labelIn(stream, row.values), kind, fields });
    };
    const [sent, received]: string[][] = [[], []];
    const [matched, deleted] = [new Set<WireRow | undefined>(), new Set<WireRow>()];
    for await (const rows of batches((after) => fetchChanges(stream, after, BATCH_ROWS, true), setting.signal)) {
      for (const row of await mapping.map(rows)) {
        const other = [...row.globalIds, ...(row.deleted ? [] : keysOf(row))]
          .map((name) => stored.get(name))
          .find(Boolean);
        const merged = (name: string): WireValue =>
          (names.includes(name) ? row : other)?.values[columns.indexOf(name)] ?? null;
        if (row.outside || !accepted.test(accepted.reads.map((name) => shown(merged(name))))) continue;
        if (row.deleted) {
          if (other) deleted.add(other);
          continue;
        }
        verdict.rows++;
        matched.add(other);
        sent.push(JSON.stringify(row.values));
        if (other) received.push(JSON.stringify(other.values.slice(0, names.length)));
        if (!other) note('missing', row);
        else if (sent.at(-1) !== received.at(-1))
          note(
            'different',
            row,
            names.filter((_, at) => !sameData(row.values[at], other.values[at]))
          );
      }
    }
    for (const row of deleted) {
      if (matched.has(row)) continue;
      note('undeleted', row);
      received.push(JSON.stringify(row.values));
    }
    return {
      ...verdict,
      sent: await digest(sent.sort().join('\n')),
      received: await digest(received.sort().join('\n'))
    };
  });
}

async function inspect<T>(setting: Setting, look: (stream: Stream) => Promise<T>): Promise<Finding<T>[]> {
  const { streams, problems } = await chart(setting);
  const findings: Finding<T>[] = [...problems].map(([item, problem]) => ({ item, back: false, problem }));
  for (const stream of streams.filter(({ from }) => !from.missing)) {
    const found = await look(stream).catch((error) => ({ problem: reasonOf(error) }));
    findings.push({ item: stream.item, back: stream.back, type: stream.to.type, warnings: stream.warnings, ...found });
  }
  return findings.sort((a, b) => a.item - b.item);
}

async function* batches(
  read: (after: number) => Promise<Reply<'changes'>>,
  signal: AbortSignal
): AsyncGenerator<WireRow[]> {
  for (let after = 0; ;) {
    signal.throwIfAborted();
    const { rows, position, remaining } = await read(after);
    yield rows;
    if (remaining === 0) return;
    after = position;
  }
}

const labelIn = ({ to, mapping }: Stream, values: readonly WireValue[]): string =>
  labelOf(to.type.keys[0], mapping.columns, values);
