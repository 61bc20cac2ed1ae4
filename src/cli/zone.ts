import { fail } from '$lib/core/error';
import { setTimeZone } from '$lib/services/workspaces/time-zone';
import { readArguments } from './options';
import { printLine } from './output';
import { withWorkspaceFile, WORKSPACE_OPTION } from './workspace-file';

/** `loadbook zone`. It prints the workspace's time zone, after setting it if one is given. */
export async function zone(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({ args, allowPositionals: true, options: WORKSPACE_OPTION });
  if (positionals.length > 1) fail('cli.unknownArgument', { word: positionals[1] });
  await withWorkspaceFile(values.workspace, async (workspace) => {
    if (positionals.length === 1) await setTimeZone(workspace, positionals[0]);
    await printLine(workspace.timeZone);
  });
}
