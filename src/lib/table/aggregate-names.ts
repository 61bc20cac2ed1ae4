/** Apart from aggregate.ts, so that a schema or a form can list them without loading the engine. */
export const AGGREGATES = ['sum', 'average', 'count', 'countDistinct', 'min', 'max', 'first', 'last', 'list'] as const;
export type AggregateName = (typeof AGGREGATES)[number];
