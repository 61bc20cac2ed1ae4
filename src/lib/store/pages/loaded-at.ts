import { BY_HAND, BY_SETUP } from '../format';
import type { Workspace } from '../workspace';
import { META } from './page';

/** When a row of the table was last written other than by hand, in milliseconds since 1970. */
export async function loadedAt(workspace: Workspace, id: string): Promise<number | undefined> {
  let snapshot = await workspace.snapshot(workspace.types.table(id).id);
  while (!(await workspace.load(snapshot, { columns: [META] }))) snapshot = await workspace.snapshot(id);
  let latest = '';
  for (const page of snapshot.pages) {
    const { writer, stamp, fieldStamps } = page.meta;
    const same = (slot: number, other: number): boolean =>
      writer.data[slot] === writer.data[other] &&
      stamp.data[slot] === stamp.data[other] &&
      fieldStamps.get(slot) === fieldStamps.get(other);
    for (let slot = 0, last = -1; slot < page.length; slot++) {
      if (!page.isLive(slot) || (last >= 0 && same(slot, last))) continue;
      const meta = snapshot.meta(page.first + (last = slot));
      if (meta.writer === BY_HAND || meta.writer === BY_SETUP) continue;
      for (const each of [meta.stamp, ...Object.values(meta.fieldStamps ?? {})]) if (each > latest) latest = each;
    }
  }
  return latest ? Number.parseInt(latest) : undefined;
}
