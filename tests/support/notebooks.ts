import { stringify } from 'yaml';
import { runNotebook } from './harness';

export const notebook = (cells, rest = {}) => stringify({ format: 1, id: 'N', ...rest, cells });

/** The keys of a notebook whose start type has these attributes. */
export const withParameters = (attributes, rest = {}) => ({
  start: 'Start',
  types: [{ id: 'Start', parent: 'Run', attributes, ...rest }]
});

/** A file cell `source`, and an extract `rows` that reads its `<r>` elements. */
export const reading = (fields, options = {}) => [
  { id: 'source', kind: 'file' },
  { id: 'rows', kind: 'extract', format: 'xml', rows: '//r', fields, ...options }
];

/** A document with an `<r>` for each record. A null value has no element. */
export function rowsXml(records) {
  const element = ([name, value]) => (value === null ? '' : `<${name}>${value}</${name}>`);
  return `<all>${records.map((record) => `<r>${Object.entries(record).map(element).join('')}</r>`).join('')}</all>`;
}

/** Reads the records as these fields, and runs the cells on them. */
export const runOn = (records, fields, cells, { types = [], ...options } = {}) =>
  runNotebook(notebook([...reading(fields), ...cells], { types }), { files: { source: rowsXml(records) }, ...options });

/** A transport that gives these replies in turn, and then repeats the last. `calls` lists what was sent. */
export function answering(...replies) {
  const calls = [];
  return {
    calls,
    paced: true,
    async send(call) {
      const reply = replies[Math.min(calls.length, replies.length - 1)];
      calls.push({ ...call, body: call.body && Buffer.from(call.body).toString() });
      const { status = 200, headers = {}, body } = typeof reply === 'string' ? { body: reply } : reply;
      return { status, headers, bytes: new Uint8Array(Buffer.from(body)) };
    }
  };
}
