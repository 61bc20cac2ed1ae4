import { rowsOf } from '$lib/io/formats/document';
import { JsonNode } from '$lib/io/formats/json/node';
import {
  attributesOf,
  compilePath,
  elementsOf,
  hasElements,
  isDataSetHistory,
  localName,
  OWN_NAME,
  stepTo,
  type PathNode
} from '$lib/io/formats/path';
import type { Sample } from '$lib/io/formats/sample';
import { isPlainItem, rawOf } from '../field-reader';
import { commonProfile, profileOf, type TypeProfile } from './suggest';

const MAX_CHILDREN = 300;
const MAX_NODES = 2000;
/** What serializers add for their own use. */
const PLUMBING = /^(xsi?|i|diffgr|msdata|soap(-?env)?):/i;

/** All the parts of a document that one path from the top finds, or a column of a sheet. */
export interface OutlineNode {
  /** The path from the top. */
  steps: string[];
  name: string;
  count: number;
  /** Whether its parent can have several of it. */
  repeats: boolean;
  /** Whether it is a JSON array of plain values. */
  isPlainArray?: boolean;
  /** The shortest path that makes it the rows, where it can be. */
  rowsPath?: string;
  /** For the column of a sheet's groups: how deep they lie, from 1. */
  group?: number;
  /** Where it can be a field. */
  typeProfile?: TypeProfile;
  /** Whether branches were left out, to keep the outline small. */
  cut?: boolean;
  children: OutlineNode[];
}

export interface Outline {
  top: OutlineNode;
  /** The part of the outline that a node belongs to. */
  locate(node: PathNode): OutlineNode | undefined;
}

interface Group {
  step: string;
  name: string;
  nodes: PathNode[];
}

const known = new WeakMap<PathNode, Outline>();

/** A document's structure, with like parts merged. An inline schema is never rows, and shows only the data in it. */
export function outlineOf(document: Sample): Outline {
  const cached = known.get(document.top);
  if (cached) return cached;
  const json = document.top instanceof JsonNode;
  const all: OutlineNode[] = [];

  function merge({ step, name, nodes }: Group, above: string[], inSchema: boolean): OutlineNode {
    const steps = step ? [...above, step] : above;
    const repeats = nodes.some(
      (node, index) => (index > 0 && node.parent === nodes[index - 1].parent) || (node instanceof JsonNode && node.item)
    );
    const made: OutlineNode = { steps, name, count: document.countOf(nodes), repeats, children: [] };
    all.push(made);
    const schema = inSchema || (name === 'schema' && nodes.some(isSchema));
    const groups = groupsOf(nodes, json, schema);
    const typeProfile = (): TypeProfile => profileOf(name, nodes.map(rawOf));
    if (groups.length === 0 && !repeats)
      return schema && nodes[0].type !== 'attribute' ? made : Object.assign(made, { typeProfile: typeProfile() });
    const leaf = (last: string, value: TypeProfile): OutlineNode => ({
      ...made,
      steps: [...steps, last],
      name: last,
      repeats: false,
      typeProfile: value,
      children: []
    });
    if (step === '*' && name === '*')
      made.children.push(
        leaf(
          OWN_NAME,
          profileOf(
            '',
            nodes.map((node) => node.name ?? '')
          )
        )
      );
    for (const group of groups) {
      if (made.children.length >= MAX_CHILDREN || all.length >= MAX_NODES) made.cut = true;
      else made.children.push(merge(group, steps, schema));
    }
    if (!schema && nodes.some((node) => !hasElements(node) && node.text?.trim()))
      made.children.push(leaf('.', typeProfile()));
    if (nodes.every(isPlainItem)) made.isPlainArray = true;
    if (schema) made.children = made.children.filter(({ typeProfile, children }) => typeProfile ?? children.length > 0);
    else made.rowsPath = steps.join('/') || '.';
    return made;
  }

  const items = isList(document.top) ? rowsOf(document.top, compilePath('.')) : undefined;
  const top = merge({ step: items ? '*' : '', name: '', nodes: items ?? [document.top] }, [], false);
  if (items) Object.assign(top, { repeats: true, rowsPath: '.' });
  if (!json) for (const node of all) node.rowsPath &&= shortest(node, all);
  const outline = { top, locate: (node: PathNode) => locate(top, node) };
  known.set(document.top, outline);
  return outline;
}

/** An outline with types that also suit the values of another page's. */
export function widened(node: OutlineNode, other: OutlineNode | undefined): OutlineNode {
  if (!other) return node;
  const others = new Map(other.children.map((child) => [child.steps.at(-1), child]));
  const children = node.children.map((child) => widened(child, others.get(child.steps.at(-1))));
  return {
    ...node,
    children,
    typeProfile:
      node.typeProfile && other.typeProfile ? commonProfile(node.typeProfile, other.typeProfile) : node.typeProfile
  };
}

/** A JSON array at the top whose items are alike. One that mixes kinds, such as a head and a list, is told by position. */
function isList(top: PathNode): boolean {
  return top.type === 'array' && new Set((elementsOf(top) as JsonNode[]).map(({ item }) => item)).size === 1;
}

function isSchema({ name = '', attributes = {} }: PathNode): boolean {
  return /^xsd?:/.test(name) || Object.values(attributes).includes('http://www.w3.org/2001/XMLSchema');
}

function groupsOf(parents: PathNode[], json: boolean, schema: boolean): Group[] {
  const byName = new Map<string, PathNode[]>();
  const add = (name: string, node: PathNode): unknown => byName.get(name)?.push(node) ?? byName.set(name, [node]);
  for (const parent of parents) {
    for (const each of attributesOf(parent))
      if (schema ? each.name!.startsWith('msprop:') : !PLUMBING.test(each.name!)) add(`@${each.name}`, each);
    const isHeaded = hasHeadings(parent);
    for (const child of elementsOf(parent))
      if (!isDataSetHistory(child)) add(isHeaded ? child.heading! : child.name!, child);
  }
  if (json && isKeyed(parents as JsonNode[], byName))
    return [{ step: '*', name: '*', nodes: parents.flatMap(elementsOf) }];
  const short = (name: string): string =>
    (!json && name.startsWith('@') ? '@' : '') + localName(json ? name : name.replace('@', ''));
  const uses = new Map<string, number>();
  for (const name of byName.keys()) uses.set(short(name), (uses.get(short(name)) ?? 0) + 1);
  return [...byName].map(([full, nodes]) => {
    const alone = uses.get(short(full)) === 1;
    const name = alone && !json ? short(full) : full;
    const step = nodes[0].type === 'attribute' ? name : alone ? stepTo(name) : JSON.stringify(name);
    return { step, name, nodes };
  });
}

/** Whether each value in a row of a JSON table can be found by its column's name. */
function hasHeadings({ children = [], isRagged }: PathNode): boolean {
  if (isRagged || !children.every(({ heading }) => heading && !/^\d+$/.test(heading))) return false;
  return new Set(children.map(({ heading }) => heading)).size === new Set(children.map(({ name }) => name)).size;
}

/** Whether an object's keys are data, such as currency codes or dates, and not the names of fields. */
function isKeyed(parents: JsonNode[], members: Map<string, PathNode[]>): boolean {
  if (members.size === 0 || parents.some(({ kind }) => kind === 'array')) return false;
  const codes = [...members.keys()].every((key) => /^([A-Z]{3}|[A-Z]{6}|\d[\d\W]*)$/.test(key));
  const shapes = new Set(
    [...members.values()].map(([first]) =>
      elementsOf(first)
        .map(({ name }) => name)
        .join()
    )
  );
  return (
    (codes && (shapes.size === 1 || !shapes.has(''))) || (members.size > 2 && shapes.size === 1 && !shapes.has(''))
  );
}

function shortest({ steps }: OutlineNode, all: OutlineNode[]): string {
  const namesakes = all.filter((other) => other.steps.at(-1) === steps.at(-1));
  for (let length = 1; length <= steps.length; length++) {
    const end = steps.slice(-length).join('/');
    if (namesakes.filter((other) => other.steps.slice(-length).join('/') === end).length === 1) return `//${end}`;
  }
  return steps.join('/') || '.';
}

function locate(top: OutlineNode, node: PathNode): OutlineNode | undefined {
  if (!node.parent || (top.repeats && !node.parent.parent)) return top;
  const children = locate(top, node.parent)?.children ?? [];
  const named = (name: string): OutlineNode | undefined => children.find((child) => child.name === name);
  if (node.type === 'name') return named(OWN_NAME);
  if (node.heading && hasHeadings(node.parent)) return named(node.heading);
  const mark = node.type === 'attribute' ? '@' : '';
  return named(mark + node.name) ?? named(mark + localName(node.name!)) ?? named('*');
}
