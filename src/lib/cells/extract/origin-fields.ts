import type { Field } from './options';

/** The paths of the fields that say where a row came from, and are no column of it. */
export const FILE_PATH = '#file';
export const SHEET_PATH = '#sheet';

export const isOriginField = ({ path }: Pick<Field, 'path'>): boolean => path === FILE_PATH || path === SHEET_PATH;
