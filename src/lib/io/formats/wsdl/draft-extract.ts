import type { ScalarType } from '$lib/core/values/value';
import { identifierFor } from './draft-request';
import type { Operation } from './operations';
import type { SchemaElement } from './shape';

/** The keys of an extract cell, as a notebook holds them. */
export interface ExtractDraft {
  format: 'xml' | 'json';
  rows: string;
  fields: Record<string, ScalarType | { path: string; type: ScalarType }>;
}

/**
 * The rows are the reply's nearest repeating element, else the reply itself. Undefined where the schema names no
 * fields, as with a .NET DataSet.
 */
export function draftExtract(operation: Operation): ExtractDraft | undefined {
  const { body, rpc, encoded } = operation.output();
  if (body.length === 0) return undefined;
  const top = rpc ? { ...body[0], local: '*' } : body[0];
  const way = wayToRows(top) ?? [top];
  const fields: ExtractDraft['fields'] = {};
  const add = (local: string, path: string, type: ScalarType): void => {
    const name = identifierFor(local, fields);
    fields[name] = name === path ? type : { path, type };
  };
  const collect = (shape: SchemaElement, prefix: string): void => {
    for (const { local, type = 'text' } of shape.attributes) add(local, `${prefix}@${local}`, type);
    for (const child of shape.children) {
      if (child.many || way.includes(child)) continue;
      if (child.type) add(child.local, prefix + child.local, child.type);
      collect(child, `${prefix}${child.local}/`);
    }
  };

  const row = way.at(-1)!;
  if (row.type) add(row.local, '.', row.type);
  way.toReversed().forEach((shape, up) => collect(shape, '../'.repeat(up)));
  if (Object.keys(fields).length === 0) return undefined;
  // SOAP encoding lets the server name an array's items as it likes.
  const steps = way.map(({ local, many }, at) => (encoded && many && way[at - 1]?.children.length === 1 ? '*' : local));
  return { format: 'xml', rows: `/Envelope/Body/${steps.join('/')}`, fields };
}

/** A list of records is taken before a list of plain values, such as warnings, wherever that stands. */
function wayToRows(top: SchemaElement): SchemaElement[] | undefined {
  const ways = [[top]];
  for (const way of ways) if (!way.at(-1)!.many) ways.push(...way.at(-1)!.children.map((child) => [...way, child]));
  const lists = ways.filter((way) => way.at(-1)!.many);
  return (
    lists.find((way) => way.at(-1)!.children.length + way.at(-1)!.attributes.length > 0) ??
    lists.find((way) => way.at(-1)!.type)
  );
}
