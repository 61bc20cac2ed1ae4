import * as z from 'zod';
import type { CellKind } from '../cell';
import { branch } from './branch';
import { call } from './call';
import { chart } from './chart';
import { each } from './each';
import { extract } from './extract';
import { failCell } from './fail';
import { file } from './file';
import { http } from './http';
import { note } from './note';
import { notify } from './notify';
import { read } from './read';
import { request } from './request';
import { save } from './save';
import { script } from './script';
import { set } from './set';
import { table } from './table';
import { transform } from './transform';
import { wait } from './wait';

export const CELL_KINDS = {
  note,
  request,
  file,
  read,
  extract,
  transform,
  script,
  save,
  http,
  notify,
  table,
  chart,
  branch,
  set,
  each,
  call,
  wait,
  fail: failCell
};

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
