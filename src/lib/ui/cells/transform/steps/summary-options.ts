import type { SummaryName } from '$lib/cells/transform/steps/summaries';
import { t } from '../../../preferences.svelte';

const NAMES: SummaryName[] = ['sum', 'average', 'count', 'countDistinct', 'min', 'max', 'first', 'last', 'list'];

export function summaryOptions(): { value: string; label: string }[] {
  return NAMES.map((value) => ({ value, label: t(`total.${value}`) }));
}
