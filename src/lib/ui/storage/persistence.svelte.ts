import { COMMITS_CHANNEL } from '$lib/worker/protocol';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import type { OpenWorkspace } from '../workspace-context';

/** Asks the browser not to erase the app's data, at the first change to a real workspace. Some browsers ask the user. */
export function persistOnChange(workspace: OpenWorkspace): void {
  $effect(() => {
    const channel = new BroadcastChannel(COMMITS_CHANNEL);
    channel.onmessage = ({ data }: MessageEvent<WorkspaceId>) => {
      if (data !== workspace.id || workspace.sample) return;
      channel.close();
      void navigator.storage.persist();
    };
    return () => channel.close();
  });
}
