import { draftOf } from '$lib/notebook/draft';
import { Renaming } from '$lib/notebook/renaming/definitions';
import { followRenames } from '$lib/notebook/renaming/notebook';
import type { OwnRename } from '$lib/notebook/renaming/walk';
import { variableKey } from '$lib/notebook/variables';
import { yamlDocument } from '$lib/core/documents/document';
import { LoadbookError } from '$lib/core/error';
import { fieldName, identifier } from '$lib/core/documents/schema';
import { validated } from '$lib/core/documents/validated';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { latestVersion } from '$lib/store/repositories/versions';
import { readKept } from '$lib/store/repositories/variables';
import type { Workspace } from '$lib/store/workspace';

/** A notebook's text with the new name wherever the old one is used. The page changes it where it is declared. */
export async function withOwnRename(workspace: Workspace, text: string, own: OwnRename): Promise<string> {
  validated(own.to, own.cell === undefined ? identifier : fieldName);
  const { source, obstacles } = followRenames(text, new Renaming(workspace), own);
  for (const { cause } of obstacles.filter(({ misreads }) => misreads)) throw new LoadbookError(cause);
  return own.cell === undefined ? withValueKept(workspace, source, own) : source;
}

/** A kept value stays where it is stored, since published versions, and the text that Undo brings back, look there. */
async function withValueKept(workspace: Workspace, source: string, { from, to }: OwnRename): Promise<string> {
  const { id, variables = [] } = draftOf(source);
  const index = variables.findIndex((each) => 'id' in each && each.id === from);
  const variable = variables[index];
  if (!variable || !('id' in variable)) return source;
  const { keptAs = from } = variable;
  const stored = Object.keys(await readKept(workspace, [variableKey(keptAs, id)])).length > 0;
  const inUse = stored || (variable.keep && (await latestVersion(workspace, id)));
  const yaml = yamlDocument(source);
  assign(yaml, ['variables', index, 'keptAs'], inUse && keptAs !== to ? keptAs : undefined);
  return yamlText(yaml);
}
