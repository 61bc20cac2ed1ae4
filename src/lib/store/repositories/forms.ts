import type { FormLayout } from '$lib/core/types/form-layout';
import { isSystemType } from '$lib/core/types/system-types';
import type { TypeDefinition } from '$lib/core/types/type-definition';
import type { Workspace } from '../workspace';
import { Repository } from './repository';

/** A system type's definition is read-only, so the forms designed for it have a record of their own. */
export const SYSTEM_FORMS = new Repository<FormLayout[]>('forms/');

export async function designedForms(workspace: Workspace, type: string): Promise<FormLayout[]> {
  const { forms } = workspace.types.definition(type);
  return (isSystemType(type) ? await SYSTEM_FORMS.read(workspace, type) : forms) ?? [];
}

/** A type's definition with the forms that were designed for it, wherever they are kept. */
export async function writtenType(workspace: Workspace, type: string): Promise<TypeDefinition> {
  const forms = await designedForms(workspace, type);
  return { ...workspace.types.definition(type), forms: forms.length > 0 ? forms : undefined };
}
