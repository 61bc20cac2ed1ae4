import type { Wording } from '$lib/messages/message';
import type { Path } from '$lib/core/documents/document';

/** What every field that is bound to a key of the cell takes. */
export interface FieldProps {
  path: Path;
  label: string;
  hint?: Wording;
  wide?: boolean;
}
