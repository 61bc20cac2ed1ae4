import { withFieldsRenamed } from '$lib/core/views/view-renames';
import type { Rewrite } from '$lib/core/documents/rewrite';
import { renamer, type Passage, type RenameScope, type Written } from './names';

/** The keys of a table or a chart that hold names. */
export function widgetNames(cell: Written, { fields, definitions }: RenameScope): Passage {
  const renamed = withFieldsRenamed(cell, renamer(cell.table ? definitions.attributesOf(cell.table) : fields));
  return { keys: Object.fromEntries(Object.keys(cell).map((key) => [key, (() => renamed[key]) as Rewrite])) };
}
