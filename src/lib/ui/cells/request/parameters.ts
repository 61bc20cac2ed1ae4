import type { Parameter } from '$lib/cells/calls/keys';
import { PLACEHOLDER } from '$lib/io/formats/template';

export type WrittenParameter = Partial<Parameter>;

/** The parts of a cell in which placeholders stand. */
export type Templates = Partial<Record<'url' | 'body' | 'headers', unknown>>;

/**
 * A line for each placeholder that nothing else fills, then the cell's other parameters. The order is that of the
 * placeholders, so a line does not move when it gets its first value.
 */
export function parameterRows(
  written: Record<string, WrittenParameter>,
  { url = '', body = '', headers }: Templates,
  filled: readonly string[]
): [name: string, parameter: WrittenParameter][] {
  const [path, ...query] = String(url).split('?');
  const texts = {
    path,
    query: query.join('?'),
    header: JSON.stringify(Object.values(headers ?? {})),
    body: String(body)
  };
  const rows = new Map<string, WrittenParameter>();
  for (const place of ['path', 'query', 'header', 'body'] as const) {
    for (const [, name] of texts[place].matchAll(new RegExp(PLACEHOLDER, 'gu'))) {
      if (!rows.has(name) && (Object.hasOwn(written, name) || !filled.includes(name))) rows.set(name, { in: place });
    }
  }
  for (const [name, parameter] of Object.entries(written)) rows.set(name, parameter ?? {});
  return [...rows];
}
