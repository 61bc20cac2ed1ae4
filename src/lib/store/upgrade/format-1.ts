import type { Attribute } from '$lib/core/types/object-type';
import type { Value } from '$lib/core/values/value';
import { VectorBuilder, vectorOf } from '$lib/table/vector-builder';
import { ordered } from '../format';
import { META_COLUMNS } from '../pages/meta-columns';
import type { PageContent } from '../pages/page';

/** Format 1 kept a table as JSON: a head, and pages of this many rows. Its other records, but for checkpoints, are as they are now. */
export const OLD_PAGE_ROWS = 512;

export const OLD_KEYS = {
  tables: 'table/',
  page: (table: string, index: number) => `page/${table}/${ordered(index)}`
};

export interface OldTableHead {
  lastId: number;
  /** The revision in which each page last changed. */
  pages: number[];
}

/** A column in which values repeat is a list of runs. */
type OldColumn = unknown[] | { runs: [value: unknown, count: number][] };

/** Undefined if it is damaged. */
export function readOldTableHead(text: string): OldTableHead | undefined {
  try {
    const head = JSON.parse(text) as OldTableHead;
    return head.pages.length === Math.ceil(head.lastId / OLD_PAGE_ROWS) ? head : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the record is missing, or is not a page of `length` rows whose values fit these attributes. */
export function readOldPage(
  text: string | undefined,
  length: number,
  attributes: readonly Attribute[]
): PageContent | undefined {
  try {
    const { values, meta } = JSON.parse(text ?? '') as Record<'values' | 'meta', Record<string, OldColumn | undefined>>;
    const present = attributes.filter(({ name }) => Object.hasOwn(values, name));
    return {
      values: new Map(present.map((each) => [each.name, vectorOf(each, expanded(values[each.name]!, length))])),
      meta: META_COLUMNS.map((column) => {
        const { name } = column;
        const absent: OldColumn | undefined =
          name === 'aliases' || name === 'via' ? { runs: [[null, length]] } : undefined;
        const items = expanded((meta[name] ?? absent)!, length);
        return vectorOf(column, name === 'fieldStamps' ? items.map((each) => each && JSON.stringify(each)) : items);
      })
    };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TypeError) return undefined;
    throw error;
  }
}

/** The rows of consecutive pages as one. A column that only some of them have is null in the others. */
export function joinedPages(pages: readonly PageContent[], attributes: readonly Attribute[]): PageContent {
  const present = attributes.filter(({ name }) => pages.some(({ values }) => values.has(name)));
  const [values, meta] = [present, META_COLUMNS].map((columns) => columns.map((column) => new VectorBuilder(column)));
  for (const page of pages) {
    meta.forEach((builder, at) => builder.appendVector(page.meta[at]));
    values.forEach((builder, at) => {
      const vector = page.values.get(present[at].name);
      if (vector) builder.appendVector(vector);
      while (builder.length < meta[0].length) builder.append(null);
    });
  }
  return {
    values: new Map(values.map((builder, at) => [present[at].name, builder.finish()])),
    meta: meta.map((builder) => builder.finish())
  };
}

function expanded(column: OldColumn, length: number): Value[] {
  const items = Array.isArray(column) ? column : column.runs.flatMap(([item, count]) => Array(count).fill(item));
  if (items.length !== length) throw new TypeError('A column is not as long as its page');
  return items as Value[];
}
