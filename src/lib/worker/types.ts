import { readForm } from '$lib/validation/form';
import { giveWay } from '$lib/table/view/turns';
import { fail } from '$lib/core/error';
import type { ObjectType } from '$lib/core/types/object-type';
import { isSystemType } from '$lib/core/types/system-types';
import { typeDefinition, type TypeDefinition } from '$lib/core/types/type-definition';
import { validated } from '$lib/core/documents/validated';
import type { Values } from '$lib/core/values/value';
import { followInSchedules } from '$lib/services/schedules/follow';
import { writtenType } from '$lib/store/repositories/forms';
import { deleteType, saveType, type Review } from '$lib/services/types/types';
import type { TypeChange } from '$lib/services/types/type-change';
import { Uses, type OtherUses, type Use } from '$lib/services/types/uses';
import { followInRules } from '$lib/services/sync/rules/follow';
import { rulesUsing } from '$lib/services/sync/rules/uses';
import { rulesOf } from './forms';
import { followed } from './jobs';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

export interface TypeEntry {
  type: ObjectType;
  definition: TypeDefinition;
  system: boolean;
}

const syncRules: OtherUses = async (...subject) =>
  (await rulesUsing(...subject)).map((rule) => ({ kind: 'rule', ...rule }));

/** What depends on types in the layers above the store. */
export const DEPENDANTS = { others: syncRules, followers: [followInSchedules, followInRules] };

async function typeEntries(id: WorkspaceId): Promise<TypeEntry[]> {
  const workspace = await workspaceOf(id);
  return Promise.all(
    workspace.types.all.map(async (type) => ({
      type,
      definition: await writtenType(workspace, type.id),
      system: isSystemType(type.id)
    }))
  );
}

async function typeUses(id: WorkspaceId, type: string): Promise<{ uses: Use[]; rows: number }> {
  const workspace = await workspaceOf(id);
  const { starts } = workspace.types.get(type);
  if (!starts) await workspace.open([type]);
  return {
    uses: await (await Uses.of(workspace, syncRules)).ofType(type),
    rows: starts ? 0 : workspace.table(type).ids().length
  };
}

/** Values to try a type's formulas on: its newest row or, failing that, its defaults. */
async function typeSample(id: WorkspaceId, type: string): Promise<Values> {
  const workspace = await workspaceOf(id);
  const rules = rulesOf(workspace, type, workspace.timeZone);
  if (!rules.type.starts) {
    await workspace.open([type]);
    const table = workspace.table(type);
    const newest = table.ids().at(-1);
    if (newest !== undefined) return rules.valuesOf(table.row(newest)!);
  }
  const defaults = rules.valuesOf((await readForm(rules, {})).row);
  return Object.fromEntries(Object.entries(defaults).filter(([, value]) => value !== null));
}

function storeType(
  id: WorkspaceId,
  change: TypeChange,
  ticket: string,
  accepted?: Review
): Promise<Review | undefined> {
  return followed(ticket, async (progress) => {
    const watch = async (done: number, total: number): Promise<void> => {
      Object.assign(progress, { done, total });
      await giveWay();
      if (progress.cancelled) fail('job.cancelled');
    };
    const definition = validated(change.definition, typeDefinition);
    return saveType(await workspaceOf(id), { ...change, definition }, { ...DEPENDANTS, accepted, watch });
  });
}

async function removeType(id: WorkspaceId, type: string): Promise<void> {
  return deleteType(await workspaceOf(id), type, syncRules);
}

export const typesApi = { typeEntries, typeUses, typeSample, storeType, removeType };
