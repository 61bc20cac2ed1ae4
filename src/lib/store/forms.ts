import type { FormLayout } from '$lib/model/form-layout';
import { isSystemType } from '$lib/model/system-types';
import type { Workspace } from './workspace';

/** A system type's definition is read-only, so the forms designed for it have a record of their own. */
export const systemFormsKey = (type: string): string => `forms/${type}`;

export async function designedForms(workspace: Workspace, type: string): Promise<FormLayout[]> {
  const { forms } = workspace.types.definition(type);
  return (isSystemType(type) ? await workspace.read<FormLayout[]>(systemFormsKey(type)) : forms) ?? [];
}
