import { chartData, type ChartData } from '$lib/table/view/chart';
import type { ChartSpec } from '$lib/core/types/widget';
import { openSource, type RowSource } from './row-source';

async function chartPoints(source: RowSource, spec: ChartSpec): Promise<ChartData | null> {
  const { sheet, calendar } = await openSource(source);
  return (await chartData(sheet, spec, calendar)) ?? null;
}

export const chartsApi = { chartPoints };
