import type { Scope } from '$lib/formula/term';
import { excerpt, message, type Message, type Wording } from '$lib/messages/message';
import { attributeIndex, type Attribute, type ObjectType } from '$lib/core/types/object-type';
import { retyping, UNCHANGED, type Retyping } from '$lib/core/types/retyping';
import { describeKey, keyText, shownValue, type TableReader } from '$lib/core/types/table';
import type { Renames } from '$lib/core/types/type-edits';
import { sameType, typeName, type Row, type Value } from '$lib/core/values/value';
import type { RowRules } from './row-rules';

const EXAMPLES = 3;
const CONVERSIONS_SHOWN = 100;
const BATCH = 2000;

/** What a change of type would do to stored rows. It is refused if anything blocks it; the rest needs consent. */
export interface Impact {
  blockers: Message[];
  cautions: Message[];
  conversions: Conversion[];
}

/** The values of one attribute that would not come back the same from its new type. */
export interface Conversion {
  says: Message;
  count: number;
  /** The first of them, by their rows' keys, as text. */
  rows: { key: string; from: string; to: string }[];
}

/** Where one attribute of the changed type gets its values. */
interface Source extends Retyping {
  attribute: Attribute;
  /** Its position and id in the stored type, if it was there. */
  from?: { index: number; name: string };
  /** What an empty value becomes: the default, where the attribute has become required. */
  filler: Value;
}

/** Carries a table's rows from its stored type to a changed one. The tables that either refers to must be open. */
export class Migration {
  readonly sources: Source[];

  constructor(
    readonly before: ObjectType,
    readonly rules: RowRules,
    renames: Renames,
    readonly stored: Omit<Scope, 'fields' | 'attributes'>
  ) {
    const targets = new Set(renames.values());
    const becomes = (name: string): string | undefined => renames.get(name) ?? (targets.has(name) ? undefined : name);
    this.sources = rules.type.attributes.map((attribute, at): Source => {
      const index = before.attributes.findIndex(({ name }) => becomes(name) === attribute.name);
      const old: Attribute | undefined = before.attributes[index];
      return {
        attribute,
        from: old && { index, name: old.name },
        ...(old ? retyping(old, attribute, stored) : UNCHANGED),
        filler: attribute.required && !old?.required ? rules.defaultOf(at) : null
      };
    });
  }

  /** Whether any attribute gets another value type. */
  get retypes(): boolean {
    return this.sources.some(({ attribute, from }) => from && !sameType(this.before.attributes[from.index], attribute));
  }

  /** Whether stored values must be written anew. */
  get rewrites(): boolean {
    const keeps = (old: Attribute): boolean =>
      this.sources.some(
        ({ attribute, from }) => from?.name === old.name && attribute.name === old.name && sameType(old, attribute)
      );
    return !this.before.attributes.every(keeps) || this.sources.some(({ filler }) => filler !== null);
  }

  /** `yieldToEventLoop` is called between batches, with the number of rows done. */
  async impact(table: TableReader, yieldToEventLoop: (done: number) => Promise<void>): Promise<Impact> {
    const [blockers, cautions] = [new Findings(), new Findings()];
    const { type } = this.rules;
    const dropped = this.before.attributes.flatMap(({ name }, index) =>
      this.sources.some(({ from }) => from?.index === index) ? [] : { name, index }
    );
    const keys = type.keys.map((key) => ({ key, at: key.map((name) => attributeIndex(type, name)), seen: new Set() }));
    const altered = this.sources.map(() => ({ count: 0, rows: [] as Conversion['rows'] }));
    for (const [done, id] of table.ids().entries()) {
      if (done % BATCH === 0) await yieldToEventLoop(done);
      const old = table.row(id)!;
      const row = this.#carry(old, blockers, cautions);
      for (const { name, index } of dropped) {
        if (old[index] === null) continue;
        cautions.add(`dropped ${name}`, this.#shown(old, index), (found) =>
          message('types.dropsValues', { ...found, name })
        );
      }
      if (!row) continue;
      this.sources.forEach(({ from, attribute, original }, at) => {
        const text = from && original(old[from.index], row[at]);
        if (text === undefined || altered[at].count++ >= CONVERSIONS_SHOWN) return;
        const to = String(shownValue(this.stored.tables, attribute.to, row[at]) ?? '');
        altered[at].rows.push({ key: this.#name(old), from: excerpt(text), to: excerpt(to) });
      });
      for (const { key, at, seen } of keys) {
        const text = keyText(at.map((index) => row[index]));
        if (!seen.has(text)) seen.add(text);
        else
          blockers.add(`key ${key}`, describeKey(this.stored.tables, type, key, row), (found) =>
            message('types.repeatsKey', { ...found, key: key.join(' + ') })
          );
      }
      for (const { message: cause, fields } of this.rules.violations(row)) {
        const group = typeof cause === 'object' && 'code' in cause ? cause.code : JSON.stringify(cause);
        cautions.add(`check ${fields} ${group}`, this.#name(old), (found) =>
          message('types.failsCheck', { ...found, cause })
        );
      }
    }
    const inTable = (cause: Message): Message => message('at.field', { field: type.id, cause });
    const conversions = this.sources.flatMap(({ attribute }, at) => {
      const { count, rows } = altered[at];
      const says = message('types.altersValues', { count, name: attribute.name, type: typeName(attribute) });
      return count > 0 ? { says: inTable(says), count, rows } : [];
    });
    return { blockers: blockers.messages().map(inTable), cautions: cautions.messages().map(inTable), conversions };
  }

  /** The row under the new type, unless it would lose a value or lack a required one. */
  #carry(old: Row, blockers: Findings, cautions: Findings): Row | undefined {
    const row = this.sources.map(({ attribute, from, convert, filler }) => {
      const { name } = attribute;
      const value = convert(from ? old[from.index] : null);
      if (value === undefined) {
        const type = typeName(attribute);
        blockers.add(`lost ${name}`, this.#shown(old, from!.index), (found) =>
          message('types.losesValues', { ...found, name, type })
        );
      } else if (value === null && filler !== null) {
        // The formula, since a value such as that of now() would differ by the time of consent.
        const shown = excerpt(attribute.default ?? '');
        cautions.add(`filled ${name}`, '', ({ count }) => message('types.fillsValues', { count, name, value: shown }));
        return filler;
      } else if (attribute.required && (value === null || value === '')) {
        blockers.add(`empty ${name}`, this.#name(old), (found) => message('types.lacksValues', { ...found, name }));
        return undefined;
      }
      return value;
    });
    return row.includes(undefined) ? undefined : (row as Row);
  }

  #shown(row: Row, index: number): string {
    return String(shownValue(this.stored.tables, this.before.attributes[index].to, row[index]));
  }

  #name(row: Row): string {
    const { before } = this;
    return describeKey(
      this.stored.tables,
      before,
      before.keys[0] ?? before.attributes.slice(0, 2).map(({ name }) => name),
      row
    );
  }
}

type Worded = (found: { count: number; examples: Wording }) => Message;

/** Counts the rows that have each kind of trouble, and keeps a few examples. */
class Findings {
  readonly #kinds = new Map<string, { count: number; examples: Set<string>; word: Worded }>();

  add(kind: string, example: string, word: Worded): void {
    const found = this.#kinds.get(kind) ?? { count: 0, examples: new Set<string>(), word };
    this.#kinds.set(kind, found);
    found.count++;
    if (found.examples.size < EXAMPLES) found.examples.add(excerpt(example, 40));
  }

  messages(): Message[] {
    return [...this.#kinds.values()].map(({ count, examples, word }) =>
      word({ count, examples: [...examples].join('; ') })
    );
  }
}
