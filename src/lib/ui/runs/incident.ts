import type { Notebook } from '$lib/engine/notebook';
import type { Incident } from '$lib/engine/run-record';
import { message, type Label, type Language, type Message, type Wording } from '$lib/messages/message';
import { say } from '$lib/messages/wording';
import type { Values } from '$lib/model/value';
import type { FormField } from '$lib/worker/forms';
import { displayValue } from '../display';

const CONNECTION_CODES = /^call\.(cors|blocked|token|proxyDown|notProxy|badProxyAddress|badPreset)$/;

export function cellName({ cells }: Pick<Notebook, 'cells'>, id: string): Label | Message {
  if (id === 'end') return message('cell.end');
  // A called notebook's cell is named by its path.
  const [own, ...inner] = id.split('/');
  const name = cells.find((cell) => cell.id === own)?.name ?? own;
  return inner.length > 0 ? message('runs.calledCell', { call: name, cell: inner.join(' › ') }) : name;
}

export function withCell(notebook: Notebook, { cell, message: cause }: Incident): Message {
  return cell ? message('at.cell', { id: cell, name: cellName(notebook, cell), cause }) : cause;
}

/** Parameters under their labels. */
export function parametersText(fields: FormField[], values: Values, language: Language): string {
  return fields
    .filter(({ name }) => (values[name] ?? null) !== null)
    .map((field) => `${say(field.label, language)} ${displayValue(values[field.name], field, language)}`)
    .join(' · ');
}

/** Whether the remedy is on the Connection page. */
export function concernsConnection(wording: Wording): boolean {
  if (typeof wording !== 'object' || !('code' in wording)) return false;
  return CONNECTION_CODES.test(wording.code) || Object.values(wording.values ?? {}).some(concernsConnection);
}
