import type { Label } from '$lib/messages/message';
import type { IdChange } from '$lib/core/types/id-change';
import { fieldsUsed, type SavedView } from '$lib/core/views/view';
import type { CommitGroup } from '../commits/commit-group';
import { EXPORTS, savedExports } from './exports';
import type { Workspace } from '../workspace';
import { Repository } from './repository';

export const viewsOf = (table: string): Repository<SavedView> => new Repository(`view/${table}/`);
/** By table. */
export const ID_CHANGES = new Repository<IdChange[]>('id-changes/');

const QUOTE_DATE = { field: 'start_date', name: { en: 'Quote date', ru: 'Дата котировки' } };

/** A stored view with the id of one of these takes its place. The first is the one that its table opens with. */
const SHIPPED: Record<string, SavedView[] | undefined> = {
  CurrencyRate: [
    {
      id: 'quotes',
      name: { en: 'Quotes', ru: 'Котировки' },
      view: { columns: [{ field: 'currency' }, { field: 'base' }, QUOTE_DATE, { field: 'end_date', hidden: true }] }
    },
    {
      id: 'pivot',
      name: { en: 'By date and currency', ru: 'По датам и валютам' },
      view: {
        filters: [{ field: 'base', oneOf: ['RUB'] }],
        pivot: { rows: ['start_date'], columns: 'currency', value: 'rate' },
        columns: [QUOTE_DATE]
      }
    }
  ]
};

export interface ListedView extends SavedView {
  /** `changed` is a shipped view that was saved over. Deleting it brings the shipped one back. */
  origin: 'shipped' | 'changed' | 'own';
}

export async function listViews(workspace: Workspace, table: string): Promise<ListedView[]> {
  const views = new Map(
    (SHIPPED[table] ?? []).map((view): [string, ListedView] => [view.id, { ...view, origin: 'shipped' }])
  );
  for (const view of await viewsOf(table).list(workspace))
    views.set(view.id, { ...view, origin: views.has(view.id) ? 'changed' : 'own' });
  return [...views.values()];
}

/** In order. A view that only a tab holds catches up by them. */
export async function idChangesOf(workspace: Workspace, table: string): Promise<IdChange[]> {
  return (await ID_CHANGES.read(workspace, table)) ?? [];
}

/** Null deletes the view. */
export function storeView(workspace: Workspace, table: string, id: string, view: SavedView | null): Promise<void> {
  return viewsOf(table).write(workspace, id, view);
}

/** The saved views and exports of a table or, with `attribute`, those that filter, sort or pivot by it, or export it. */
export async function viewUses(
  workspace: Workspace,
  table: string,
  attribute?: string
): Promise<{ kind: 'view' | 'export'; id: string; name: Label }[]> {
  const views = await viewsOf(table).list(workspace);
  const exports = (await savedExports(workspace)).filter((each) => each.table === table);
  return [
    ...views.map((each) => ({ ...each, kind: 'view' as const, chosen: [] })),
    ...exports.map((each) => ({ ...each, kind: 'export' as const }))
  ]
    .filter(({ view, chosen = [] }) => attribute === undefined || [...fieldsUsed(view), ...chosen].includes(attribute))
    .map(({ kind, id, name }) => ({ kind, id, name }));
}

/** For the write that deletes a type: its views and saved exports go with it. */
export async function dropViews(group: CommitGroup, table: string): Promise<void> {
  for (const { kind, id } of await viewUses(group.workspace, table))
    (kind === 'view' ? viewsOf(table) : EXPORTS).put(group, id, null);
}
