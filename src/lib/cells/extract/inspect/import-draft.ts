import type { Content } from '$lib/io/formats/content';
import { likelyFormat } from '$lib/io/formats/detect';
import { headingKey } from '$lib/io/formats/sheet';
import type { Attribute, ObjectType } from '$lib/core/types/object-type';
import { fieldNameFor, pathBetween, written, type WrittenField } from './field-names';
import { inspect } from './inspect';
import type { Inspection } from './inspection';
import type { OutlineNode } from './outline';

/** Types come from the table, so the first rows are enough. */
const LOOKED_AT = 10_000;

export type ImportKind = 'file' | 'extract' | 'save';

/**
 * The cells that load a file into a table. A column whose heading is an attribute's id or name gets that attribute's
 * type and is linked to it; the other columns are text.
 */
export async function importCells(
  content: Content,
  table: ObjectType
): Promise<({ kind: ImportKind } & Record<string, unknown>)[]> {
  const format = await likelyFormat(content);
  const look = (header?: number): Promise<Inspection> =>
    inspect(
      content,
      { format, header, rows: '', fields: {} },
      { timeZone: 'UTC', troubled: false, rowLimit: LOOKED_AT }
    );
  const first = await look();
  const { found, choice } = first;
  let { outline } = first;
  // Where the headings are in doubt, they are the row that names an attribute. With none, the form asks.
  for (const { value } of choice?.key === 'header' ? choice.options : []) {
    const tried = await look(Number(value));
    if (tried.outline && linksIn(tried.outline, table) > 0) outline = tried.outline;
  }
  const rows = outline && (found ? outline : bestCollection(outline, table));
  const fields: Record<string, WrittenField> = {};
  const map: Record<string, string> = {};
  for (const node of rows?.children.filter(({ typeProfile }) => typeProfile) ?? []) {
    const attribute = table.attributes.find((each) => !(each.name in map) && isNamed(each, node));
    const name = fieldNameFor(node, Object.keys(fields));
    const type = !attribute || attribute.type === 'reference' ? 'text' : attribute.type;
    fields[name] = written(name, { path: found ? node.steps[0] : pathBetween(rows!.steps, node.steps), type });
    if (attribute) map[attribute.name] = name;
  }
  return [
    { id: 'file', kind: 'file' },
    { id: 'rows', kind: 'extract', format, rows: rows?.rowsPath, requireRows: true, fields },
    { id: 'save', kind: 'save', table: table.id, map }
  ];
}

function isNamed({ name, label }: Attribute, node: OutlineNode): boolean {
  const names = [name, ...(typeof label === 'string' ? [label] : Object.values(label))];
  return names.map(headingKey).includes(headingKey(node.name.replace(/^@/, '')));
}

function linksIn({ children }: OutlineNode, { attributes }: ObjectType): number {
  return attributes.filter((attribute) => children.some((child) => child.typeProfile && isNamed(attribute, child)))
    .length;
}

/** The part that has the most of the table's attributes, and among equals the most rows. */
function bestCollection(top: OutlineNode, table: ObjectType): OutlineNode | undefined {
  const under = (node: OutlineNode): OutlineNode[] => [node, ...node.children.flatMap(under)];
  return under(top)
    .filter(({ rowsPath }) => rowsPath)
    .sort((a, b) => linksIn(b, table) - linksIn(a, table) || b.count - a.count)[0];
}
