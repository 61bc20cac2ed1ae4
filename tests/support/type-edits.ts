import { formatMessage } from '$lib/messages/wording';
import { withRenames } from '$lib/core/types/type-edits';
import { writtenType } from '$lib/store/repositories/forms';
import { saveType } from '$lib/services/types/types';
import { DEPENDANTS } from '$lib/services/types/type-editor';

/**
 * Changes a type as the designer does, and accepts the review. `edit` gets the definition with the renames made.
 * Gives the review in English, with each user as `kind id`.
 */
export async function changeType(workspace, id, renames = {}, edit = (definition) => definition) {
  const was = await writtenType(workspace, id);
  const map = new Map(Object.entries<string>(renames));
  const change = { definition: edit(withRenames(was, map)), was, renames: map };
  const review = await saveType(workspace, change, DEPENDANTS);
  if (review) await saveType(workspace, change, { ...DEPENDANTS, accepted: review });
  const words = (list = []) => list.map((each) => formatMessage(each, 'en'));
  const named = ({ kind, id }) => `${kind} ${id}`;
  return {
    blockers: words(review?.blockers),
    cautions: words(review?.cautions),
    followed: review?.followed.map(named) ?? [],
    broken: Object.fromEntries(review?.broken.map((each) => [named(each), words(each.causes).join(' ')]) ?? []),
    used: review?.used.flatMap(({ uses }) => uses.map(named)) ?? []
  };
}

/** An edit for `changeType` that sets attributes or, with undefined, removes them. */
export const withAttributes = (changes) => (definition) => ({
  ...definition,
  attributes: Object.fromEntries(Object.entries({ ...definition.attributes, ...changes }).filter(([, each]) => each))
});
