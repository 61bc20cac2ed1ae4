import Braces from '@lucide/svelte/icons/braces';
import Database from '@lucide/svelte/icons/database';
import FileText from '@lucide/svelte/icons/file-text';
import Globe from '@lucide/svelte/icons/globe';
import Sigma from '@lucide/svelte/icons/sigma';
import Split from '@lucide/svelte/icons/split';
import TextIcon from '@lucide/svelte/icons/type';
import Variable from '@lucide/svelte/icons/variable';
import type { Cell } from '$lib/engine/cells';
import type { CellView } from './cell-view';
import FileBody from './FileBody.svelte';
import NoteBody from './NoteBody.svelte';
import RequestBody from './RequestBody.svelte';
import RowsBody from './RowsBody.svelte';
import SaveBody from './SaveBody.svelte';
import SetBody from './SetBody.svelte';
import SummaryBody from './SummaryBody.svelte';

/** Keyed by the engine's kinds, so a kind with no view does not compile. */
export const CELL_VIEWS: { [Kind in Cell['kind']]?: CellView<Kind> } = {
  note: { icon: TextIcon, body: NoteBody },
  request: { icon: Globe, body: RequestBody },
  file: { icon: FileText, body: FileBody },
  extract: { icon: Braces, body: RowsBody },
  transform: { icon: Sigma, body: RowsBody },
  save: { icon: Database, body: SaveBody },
  branch: { icon: Split, body: SummaryBody },
  set: { icon: Variable, body: SetBody }
};
