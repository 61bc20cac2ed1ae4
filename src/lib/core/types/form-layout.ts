import * as z from 'zod';
import type { Label } from '$lib/messages/message';
import { formulaSource, identifier, label } from '../documents/schema';
import { chartWidget, tableWidget } from './widget';

const field = z.strictObject({ attribute: identifier, highlight: formulaSource.optional() });

const table = z.strictObject({ table: tableWidget, title: label.optional() });
const chart = z.strictObject({ chart: chartWidget, title: label.optional() });

export type FieldItem = z.output<typeof field>;
export type Widget = z.output<typeof table | typeof chart>;

/** A `row` puts its items side by side, a `column` one under another, and a `group` does so under a title. */
export interface Box {
  box: 'row' | 'column' | 'group';
  title?: Label;
  items: FormItem[];
}

export type FormItem = FieldItem | Widget | Box;

const box = z.strictObject({
  box: z.enum(['row', 'column', 'group']),
  title: label.optional(),
  get items(): z.ZodType<FormItem[]> {
    return z.array(item);
  }
});

/** An item's telling key picks its schema, so that a mistake is worded for the kind of item that was meant. */
const item: z.ZodType<FormItem> = z.unknown().transform((value, context) => {
  const has = (key: string): boolean => typeof value === 'object' && value !== null && key in value;
  const schema = has('box') ? box : has('table') ? table : has('chart') ? chart : field;
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  context.issues.push(...(result.error.issues as z.core.$ZodRawIssue[]));
  return z.NEVER;
});

export const formLayout = z.strictObject({ id: identifier, name: label.optional(), items: z.array(item) });

export type FormLayout = z.output<typeof formLayout>;
