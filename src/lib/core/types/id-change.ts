import type { View } from '../views/view';
import { withFieldsRenamed } from '../views/view-renames';

/** What one change of type did to the ids of a table's attributes. */
export interface IdChange {
  renamed: [from: string, to: string][];
  removed: string[];
}

/** A view follows renames, and forgets how it showed a removed attribute. Its filters on that one fail. */
export function viewAfter(view: View, { renamed, removed }: IdChange): View {
  const renames = new Map(renamed);
  const columns = view.pivot ? view.columns : view.columns?.filter(({ field }) => !removed.includes(field));
  return withFieldsRenamed({ ...view, columns }, (name) => renames.get(name) ?? name);
}
