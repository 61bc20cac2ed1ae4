import type { Review } from '$lib/store/types';
import type { WorkspaceId } from '$lib/worker/protocol';
import { Attempt } from '../common/attempt.svelte';
import { engine } from '../engine.svelte';
import { changeOf, type TypeDraft } from './type-draft';

/** The saving of a type, which can stop for a review. */
export class TypeSaving extends Attempt {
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
    const went = await this.run(async () => {
      this.review = await engine.call('storeType', this.workspace, changeOf(draft), this.review);
      if (!this.review) await this.onsaved(draft);
    });
    if (!went) this.review = undefined;
  }
}
