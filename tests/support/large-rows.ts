/** Few rows with long codes, so that they count as a large output and are still quick to load. */
export const LARGE_ROWS = 600;
export const largeCode = (n) => String(n).padStart(4000, '-');
export const largeFile = `code,n\n${Array.from({ length: LARGE_ROWS }, (_, n) => `${largeCode(n)},${n}\n`).join('')}`;

/** The file cell `source`, and the extract `rows` that reads `largeFile`. */
export const readingLarge = [
  { id: 'source', kind: 'file' },
  { id: 'rows', kind: 'extract', format: 'csv', fields: { code: 'text', n: 'integer' } }
];
