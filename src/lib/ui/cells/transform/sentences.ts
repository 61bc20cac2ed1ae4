import type { Step } from '$lib/cells/transform/steps';
import { message, type Message } from '$lib/messages/message';
import type { Names } from '../cell-view';

export function stepSentence(step: Step, names: Pick<Names, 'table' | 'cell'>): Message {
  const sentence = whatItDoes(step, names);
  return 'skipUnknown' in step && step.skipUnknown ? message('unknown.skipping', { sentence }) : sentence;
}

function whatItDoes(step: Step, names: Pick<Names, 'table' | 'cell'>): Message {
  switch (step.kind) {
    case 'formula':
      return message('step.formula', { field: step.field, value: step.value });
    case 'lookup':
      return message('step.lookup', {
        field: step.field,
        table: names.table(step.table),
        match: paired(step.match, '=')
      });
    case 'filter':
      return message('step.filter', { where: step.where });
    case 'check':
      return message('step.check', { that: step.that });
    case 'keep':
    case 'drop':
    case 'unpivot':
      return message(`step.${step.kind}`, { fields: step.fields.join(', ') });
    case 'rename':
      return Object.keys(step.fields).length > 0
        ? message('step.rename', { fields: paired(step.fields, '→') })
        : message('stepKind.rename');
    case 'sort':
      return message('step.sort', {
        by: step.by.map(({ field, descending }) => (descending ? `${field} ↓` : field)).join(', ')
      });
    case 'distinct':
      return step.fields.length > 0
        ? message('step.distinctBy', { fields: step.fields.join(', ') })
        : message('step.distinct');
    case 'join': {
      const cell = names.cell(step.with);
      if (step.type === 'cross') return message('step.cross', { cell });
      return message(`step.${step.type}`, { cell, on: paired(step.on, '=') || '…' });
    }
    case 'union':
      return message('step.union', { cell: names.cell(step.with) });
    case 'aggregate': {
      const values = Object.keys(step.values).join(', ') || '…';
      return step.by.length > 0
        ? message('step.aggregateBy', { values, by: step.by.join(', ') })
        : message('step.aggregate', { values });
    }
    case 'pivot':
      return message('step.pivot', { names: step.names, values: step.values });
    case 'fill':
      return message('step.fill', { date: step.date, limit: step.limit });
  }
}

function paired(pairs: Record<string, string>, sign: string): string {
  return Object.entries(pairs)
    .map(([left, right]) => `${left} ${sign} ${right || '…'}`)
    .join(', ');
}
