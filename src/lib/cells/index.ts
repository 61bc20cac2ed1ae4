import * as z from 'zod';
import { branch } from './branch/spec';
import { call } from './call/spec';
import { chart } from './chart/spec';
import { each } from './each/spec';
import { extract } from './extract/spec';
import { failCell } from './fail/spec';
import { file } from './file/spec';
import { http } from './http/spec';
import { note } from './note/spec';
import { notify } from './notify/spec';
import { read } from './read/spec';
import { request } from './request/spec';
import { save } from './save/spec';
import { script } from './script/spec';
import { set } from './set/spec';
import type { CellFacts } from './spec';
import { table } from './table/spec';
import { transform } from './transform/spec';
import { wait } from './wait/spec';
import { textsAt } from '$lib/core/documents/rewrite';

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

/** The facts of a cell's kind. Those that take a `Cell` need one that fits its schema. */
export function kindOf({ kind }: Pick<Cell, 'kind'>): CellFacts<Cell> {
  return CELL_KINDS[kind];
}

/** The ids of the cells whose rows it reads besides its input. */
export function otherInputsOf(cell: Cell): string[] {
  return (kindOf(cell).otherInputs ?? []).flatMap((keys) => textsAt(cell, keys).map(({ text }) => text));
}
