import { WITHDRAWN } from './existence';
import { EXISTENCE, type Page, type RowMeta } from '../pages/page';
import { NEVER } from './stamp';

type FieldStamps = RowMeta['fieldStamps'];

/**
 * A page's field stamps once a change of type has given it these values. A removed attribute's stamps go with it, and
 * a default that fills a field which was never set is no one's edit, so both yield to a value from another replica.
 */
export function restamped(page: Page, values: Page['values'], renames: ReadonlyMap<string, string>): FieldStamps[] {
  const names = new Map([...renames, [EXISTENCE, EXISTENCE], [WITHDRAWN, WITHDRAWN]]);
  const former = new Map([...renames].map(([old, name]) => [name, page.values[old]]));
  const columns = Object.entries(values);
  let last: FieldStamps = null;
  return page.meta.fieldStamps.map((before, slot) => {
    let stamps: FieldStamps = null;
    for (const [name, column] of columns)
      if (column![slot] !== null && (former.get(name)?.[slot] ?? null) === null) (stamps ??= {})[name] = NEVER;
    for (const name in before) if (names.has(name)) (stamps ??= {})[names.get(name)!] = before[name];
    // Neighbours that share one object are stored as a run.
    return stamps && JSON.stringify(stamps) === JSON.stringify(last) ? last : (last = stamps);
  });
}
