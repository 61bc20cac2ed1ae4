import { parseDocument } from 'yaml';
import { message, type Label, type Message } from '$lib/messages/message';
import { formulasCalledIn } from '$lib/core/types/library';
import { namesIn } from '$lib/core/documents/formula-text';
import { label } from '$lib/core/documents/schema';
import { designedForms } from '$lib/store/repositories/forms';
import { viewUses } from '$lib/store/repositories/views';
import type { Workspace } from '$lib/store/workspace';
import { latestVersion } from '$lib/store/repositories/versions';
import { NOTEBOOKS } from '$lib/store/repositories/notebooks';
import { SCHEDULES } from '$lib/store/repositories/schedules';

export type ItemKind = 'formula' | 'variable' | 'script';

/** Something in a workspace that depends on a type, an attribute or an item of the library. */
export interface Use {
  kind: 'type' | 'notebook' | 'view' | 'export' | 'schedule' | 'rule' | ItemKind;
  id: string;
  name: Label;
}

/** A user with its definition as plain data. A notebook may be a draft that is not valid, so nothing is assumed of it. */
interface Holder extends Use {
  content: unknown;
  /** For a schedule, the version that it runs. That has its own copy of the library, but not of the tables. */
  frozen?: unknown;
}

/** Finds the users of a table, or of one of its attributes, among what is kept by the layers above the store. */
export type OtherUses = (workspace: Workspace, table: string, attribute?: string) => Promise<Use[]>;

/** The keys whose value is a type's id. */
const TYPE_KEY = /^(start|parent|base|to)$|table$/i;
const TABLE_CALL = /\b(?:dict|exists)\s*\(\s*["']([^"']+)["']/g;

/** Answers "what uses this?" for a workspace as of one moment. */
export class Uses {
  private constructor(
    readonly workspace: Workspace,
    readonly holders: readonly Holder[],
    readonly others: OtherUses
  ) {}

  static async of(workspace: Workspace, others: OtherUses = async () => []): Promise<Uses> {
    const { types, library } = workspace;
    const holders: Holder[] = [];
    const add = (kind: Use['kind'], id: string, content: unknown, frozen?: unknown): void => {
      const name = label.safeParse((content as { name?: unknown } | null)?.name).data || id;
      holders.push({ kind, id, name, content, frozen });
    };
    for (const { id } of types.all)
      add('type', id, { ...types.definition(id), forms: await designedForms(workspace, id) });
    for (const { id, source } of await NOTEBOOKS.list(workspace)) add('notebook', id, notebookContent(source));
    for (const item of library.formulas) add('formula', item.id, item);
    for (const item of library.variables) add('variable', item.id, item);
    for (const schedule of await SCHEDULES.list(workspace)) {
      const latest = await latestVersion(workspace, schedule.notebook);
      add('schedule', schedule.id, schedule, latest && notebookContent(latest.source));
    }
    return new Uses(workspace, holders, others);
  }

  async ofType(type: string): Promise<Use[]> {
    const found = this.#where(
      ({ kind, id, content, frozen }) => !(kind === 'type' && id === type) && namesType([content, frozen], type)
    );
    return [...found, ...(await this.#ofTable(type))];
  }

  /** What names both the attribute and a type that has it. The type and its descendants are not listed. */
  async ofAttribute(type: string, attribute: string): Promise<Use[]> {
    const { types } = this.workspace;
    const family = types.all.map(({ id }) => id).filter((id) => types.lineage(id).includes(type));
    const found = this.#where(({ kind, id, content, frozen }) => {
      if (kind === 'type' && family.includes(id)) return false;
      const parts = [content, frozen];
      return family.some((each) => namesType(parts, each)) && parts.some((part) => namesAttribute(part, attribute));
    });
    return [...found, ...(await Promise.all(family.map((id) => this.#ofTable(id, attribute)))).flat()];
  }

  ofItem(kind: ItemKind, id: string): Use[] {
    if (kind === 'formula') return this.#where(({ content }) => formulasCalledIn(content).includes(id));
    const takes = (notebook: unknown): boolean => {
      const list = (notebook as Record<string, unknown> | undefined)?.[kind === 'script' ? 'cells' : 'variables'];
      return Array.isArray(list) && list.some((each) => each?.use === id);
    };
    // A published version has its own copy of a variable, but shares the value that is kept.
    return this.#where(({ content, frozen }) => takes(content) || (kind === 'variable' && takes(frozen)));
  }

  async #ofTable(table: string, attribute?: string): Promise<Use[]> {
    const { workspace } = this;
    return [...(await viewUses(workspace, table, attribute)), ...(await this.others(workspace, table, attribute))];
  }

  #where(test: (holder: Holder) => boolean): Use[] {
    return this.holders.filter(test).map(({ kind, id, name }) => ({ kind, id, name }));
  }
}

/** The users in one phrase, for an error. */
export function listUses(uses: readonly Use[]): Message {
  return uses
    .map(({ kind, name }) => message('uses.one', { kind: message(`uses.${kind}`), name }))
    .reduce((list, next) => message('uses.more', { list, next }));
}

/** A notebook's `types` and `library` are only copies, made when it was exported or published. */
function notebookContent(source: string): unknown {
  try {
    return { ...parseDocument(source, { logLevel: 'error' }).toJS(), types: undefined, library: undefined };
  } catch {
    return {};
  }
}

/** Every entry at any depth. An item of a list has the list's key. */
function* entriesOf(value: unknown, key = ''): Generator<[key: string, value: unknown]> {
  yield [key, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [inner, each] of Object.entries(value)) yield* entriesOf(each, Array.isArray(value) ? key : inner);
}

function namesType(content: unknown, type: string): boolean {
  return [...entriesOf(content)].some(
    ([key, value]) =>
      typeof value === 'string' &&
      (value === type ? TYPE_KEY.test(key) : [...value.matchAll(TABLE_CALL)].some(([, id]) => id === type))
  );
}

/** What a notebook, a cell or a type says of itself is wording, not a use. */
function namesAttribute(content: unknown, attribute: string): boolean {
  const substance = (part: unknown): unknown[] =>
    Object.entries(part ?? {}).flatMap(([key, value]) => {
      if (key === 'cells' && Array.isArray(value))
        return value.filter((cell) => cell?.kind !== 'note').flatMap(substance);
      return ['id', 'name', 'kind', 'folder', 'attributes'].includes(key) ? [] : [value];
    });
  return [...entriesOf(substance(content))].some(
    ([key, value]) =>
      key === attribute ||
      value === attribute ||
      (typeof value === 'string' && (namesIn(value).includes(attribute) || value.includes(`{{${attribute}}}`)))
  );
}
