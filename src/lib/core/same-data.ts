/** Whether two pieces of plain data would be stored as the same text. The order of keys counts. */
export const sameData = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
