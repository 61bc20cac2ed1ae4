import * as z from 'zod';
import type { CellKind } from '../cell';
import { branch } from './branch';
import { extract } from './extract';
import { file } from './file';
import { note } from './note';
import { request } from './request';
import { save } from './save';
import { set } from './set';
import { transform } from './transform';

export const CELL_KINDS = { note, request, file, extract, transform, save, branch, set };

type Schema = (typeof CELL_KINDS)[keyof typeof CELL_KINDS]['schema'];

export const cellSchema = z.discriminatedUnion(
  'kind',
  Object.values(CELL_KINDS).map(({ schema }) => schema) as [Schema, ...Schema[]]
);

export type Cell = z.output<typeof cellSchema>;
export type CellOf<Kind extends Cell['kind']> = Extract<Cell, { kind: Kind }>;

export function kindOf(cell: Cell): CellKind<z.ZodType<Cell>> {
  return CELL_KINDS[cell.kind];
}
