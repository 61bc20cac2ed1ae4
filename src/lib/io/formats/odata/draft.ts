import type { ScalarType } from '$lib/core/values/value';
import { stepTo } from '../path';
import { escapeUrl } from '../template';
import type { ExtractDraft } from '../wsdl/draft-extract';
import { identifierFor } from '../wsdl/draft-request';
import { resolvedType, type ServiceModel } from './metadata';

const PAGE_SIZE = 1000;
const MAX_NESTING = 3;

/** Any other primitive type is text. */
const SCALARS: Record<string, ScalarType | undefined> = {
  Boolean: 'boolean',
  Byte: 'integer',
  SByte: 'integer',
  Int16: 'integer',
  Int32: 'integer',
  Int64: 'integer',
  Decimal: 'decimal',
  Double: 'decimal',
  Single: 'decimal',
  Date: 'date',
  DateTime: 'datetime',
  DateTimeOffset: 'datetime'
};
const NOT_A_VALUE = /^Collection\(|^Edm\.(Binary|Stream|Geo)/;

/** The keys of a request cell and of the extract after it, as a notebook holds them. */
export interface ODataDraft {
  request: {
    url: string;
    replyFormat: 'json';
    timeout: number;
    paging: { by: 'offset'; param: '$skip'; sizeParam: '$top'; first: 0; distinct: true };
  };
  extract: ExtractDraft;
}

/**
 * The entity sets that can be read as a table. 1C gives a register twice: as sets of records, one for each recorder,
 * and as the records themselves, under `_RecordType`. Only the second is listed.
 */
export function tabularSets(model: ServiceModel): string[] {
  return [...model.sets].flatMap(([name, type]) =>
    resolvedType(model, type).key.length > 0 && !model.sets.has(`${name}_RecordType`) ? name : []
  );
}

/**
 * `root` is the service's address, ending in a slash. The pages are sorted by the key, or they could overlap. No count
 * is asked for, because 1C's manual says that `$inlinecount` turns off `$skip` and `$top`.
 */
export function draftLoad(model: ServiceModel, root: string, set: string): ODataDraft {
  const typeName = model.sets.get(set)!;
  const { key, properties } = resolvedType(model, typeName);
  const is1C = typeName.startsWith('StandardODATA.');
  // 1C writes a value of several types as two properties, and sorts by both under the first one's name.
  const order = key.filter((name) => !(is1C && name.endsWith('_Type') && key.includes(name.slice(0, -'_Type'.length))));
  const hasSections = is1C && properties.some(({ type }) => type.startsWith('Collection('));
  const options = [
    '$format=json',
    // All but the tabular sections, each of which is an entity set of its own.
    ...(hasSections ? ['$select=**'] : []),
    `$orderby=${order.map(inAddress).join(',')}`,
    `$top=${PAGE_SIZE}`
  ];

  const fields: ExtractDraft['fields'] = {};
  const collect = (type: string, outer: string[]): void => {
    for (const property of resolvedType(model, type).properties) {
      const steps = [...outer, property.name];
      if (NOT_A_VALUE.test(property.type)) continue;
      if (model.types.has(property.type)) {
        if (steps.length < MAX_NESTING) collect(property.type, steps);
        continue;
      }
      const [name, path] = [identifierFor(steps.join('_'), fields), steps.map(stepTo).join('/')];
      const scalar = (property.type.startsWith('Edm.') && SCALARS[property.type.slice('Edm.'.length)]) || 'text';
      fields[name] = name === path ? scalar : { path, type: scalar };
    }
  };
  collect(typeName, []);

  return {
    request: {
      url: `${root}${inAddress(set)}?${options.join('&')}`,
      replyFormat: 'json',
      timeout: 120,
      paging: { by: 'offset', param: '$skip', sizeParam: '$top', first: 0, distinct: true }
    },
    extract: { format: 'json', rows: model.version < 3 ? 'd/results' : 'value', fields }
  };
}

/** Letters stay readable in the cell, and are escaped when the request is sent. */
const inAddress = (name: string): string => name.replace(/[^\p{L}\d_/]/gu, escapeUrl);
