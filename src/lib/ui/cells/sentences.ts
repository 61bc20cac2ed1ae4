import type { Cell } from '$lib/engine/cells';
import type { Notebook } from '$lib/engine/notebook';
import type { Step } from '$lib/engine/steps';
import { message, type Label, type Message } from '$lib/messages/message';
import { cellName } from '../runs/incident';

type TableName = (id: string) => Label;

/** What a cell does, in the order in which it does it. */
export function sentencesOf(cell: Cell, notebook: Notebook, tableName: TableName): Message[] {
  const { next, onError } = cell;
  const sentences = workOf(cell, notebook, tableName);
  const jump = cell.kind === 'branch' ? 'cell.otherwise' : 'cell.then';
  if (next) sentences.push(next === 'end' ? message(`${jump}End`) : message(jump, { next: cellName(notebook, next) }));
  if (onError) sentences.push(message('cell.onError', { next: cellName(notebook, onError) }));
  return sentences;
}

function workOf(cell: Cell, notebook: Notebook, tableName: TableName): Message[] {
  switch (cell.kind) {
    case 'note':
      return [];
    case 'request': {
      const operation = cell.soap?.action.split(/[/#]/).at(-1);
      return [
        operation
          ? message('cell.soap', { operation, host: new URL(cell.url).host })
          : message('cell.request', { method: cell.method ?? '', url: cell.url })
      ];
    }
    case 'file':
      return [message('cell.file')];
    case 'extract':
      return [message('cell.extract', { rows: cell.rows })];
    case 'transform':
      return cell.steps.map((step) => stepSentence(step, tableName));
    case 'save': {
      const sentence = message('cell.save', { table: tableName(cell.table) });
      return [cell.key ? message('cell.saveKey', { sentence, key: cell.key.join(', ') }) : sentence];
    }
    case 'branch':
      return cell.cases.map(({ when, next }) => message('cell.case', { when, next: cellName(notebook, next) }));
    case 'set':
      return [message('cell.set')];
    default:
      return [];
  }
}

function stepSentence(step: Step, tableName: TableName): Message {
  switch (step.kind) {
    case 'formula':
      return message('step.formula', { field: step.field, value: step.value });
    case 'lookup':
      return message('step.lookup', {
        field: step.field,
        table: tableName(step.table),
        match: paired(step.match, '=')
      });
    case 'filter':
      return message('step.filter', { where: step.where });
    case 'drop':
      return message('step.drop', { fields: step.fields.join(', ') });
    case 'rename':
      return message('step.rename', { fields: paired(step.fields, '→') });
  }
}

function paired(pairs: Record<string, string>, sign: string): string {
  return Object.entries(pairs)
    .map((pair) => pair.join(` ${sign} `))
    .join(', ');
}
