import type { Content } from '$lib/formats/content';
import { headingKey } from '$lib/formats/sheet';
import type { Attribute, ObjectType } from '$lib/model/object-type';
import { fieldNameFor, pathBetween, written, type WrittenField } from './field-names';
import { inspect, likelyFormat } from './inspect';
import type { OutlineNode } from './outline';

export type ImportKind = 'file' | 'extract' | 'save';

/**
 * The cells that load a file into a table. A column whose heading is an attribute's id or name gets that attribute's
 * type and is linked to it; the other columns are text.
 */
export async function importCells(
  content: Content,
  table: ObjectType
): Promise<({ kind: ImportKind } & Record<string, unknown>)[]> {
  const format = likelyFormat(content);
  const { outline, found } = await inspect(
    content,
    { format, rows: '', fields: {} },
    { timeZone: 'UTC', troubled: false }
  );
  const rows = outline && (found ? outline : bestCollection(outline, table));
  const fields: Record<string, WrittenField> = {};
  const map: Record<string, string> = {};
  for (const node of rows?.children.filter(({ taste }) => taste) ?? []) {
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

/** The part that has the most of the table's attributes, and among equals the most rows. */
function bestCollection(top: OutlineNode, table: ObjectType): OutlineNode | undefined {
  const under = (node: OutlineNode): OutlineNode[] => [node, ...node.children.flatMap(under)];
  const score = ({ children }: OutlineNode): number =>
    table.attributes.filter((attribute) => children.some((child) => child.taste && isNamed(attribute, child))).length;
  return under(top)
    .filter(({ rowsPath }) => rowsPath)
    .sort((a, b) => score(b) - score(a) || b.count - a.count)[0];
}
