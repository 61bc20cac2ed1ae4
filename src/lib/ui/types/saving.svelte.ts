import type { Review } from '$lib/services/types/types';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { Job } from '../common/job.svelte';
import { engine } from '../engine.svelte';
import { changeOf, type TypeDraft } from './type-draft';

/** The saving of a type, which can stop for a review. */
export class TypeSaving extends Job {
  review = $state.raw<Review>();

  constructor(
    readonly workspace: WorkspaceId,
    readonly draft: () => TypeDraft,
    readonly onsaved: (draft: TypeDraft) => unknown
  ) {
    super();
  }

  /** While a review is shown, this accepts it. */
  async save(): Promise<void> {
    if (this.busy) return;
    const draft = this.draft();
    const accepted = this.review;
    this.review = undefined;
    await this.follow(async (ticket) => {
      this.review = await engine.call('storeType', this.workspace, changeOf(draft), ticket, accepted);
      if (!this.review) await this.onsaved(draft);
    });
  }
}
